"""How a table's page keeps in touch with the site."""

import json

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from lobby.games.actions import player
from lobby.games.sockets.pushes import SentRegions
from tests.support.browser import chat, open_drawer, press
from tests.support.processes import wait_until
from tests.support.tables import Party

COUNT_EVENTS = """
window.heard = [];
for (const name of ["site:other-user", "table:online"]) {
  document.addEventListener(name, () => heard.push(name));
}"""


def test_a_page_stops_for_good_when_the_browser_has_another_user(visitors):
    party = Party()
    page, sockets, polls = visitors.new(party.users[0]), [], []
    page.add_init_script(COUNT_EVENTS)
    page.clock.install()

    def refuse(socket):
        sockets.append(socket)
        socket.close(code=4401)

    page.route_web_socket("**/socket/**", refuse)
    page.goto(party.url)
    page.wait_for_function("() => heard.includes('site:other-user')")
    page.on("request", lambda request: request.url.endswith(party.url) and polls.append(request))
    page.clock.run_for(60_000)
    assert page.evaluate("heard") == ["site:other-user"]
    assert (len(sockets), polls) == (1, [])


def test_a_page_says_when_it_hears_from_the_site_again(visitors, site):
    party = Party()
    page = visitors.new(party.users[0])
    page.add_init_script(COUNT_EVENTS)
    page.goto(party.url)
    site.stop()
    expect(page.get_by_text("You are offline")).to_be_visible()
    assert page.evaluate("heard") == []
    site.start()
    expect(page.get_by_text("You are offline")).to_be_hidden()
    page.wait_for_function("() => heard.includes('table:online')")


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_the_script_makes_each_board_of_its_push(visitors, kind):
    party, boards = Party(kind), []
    for number in range(30):
        party.step()
        if not party.view(0).chat.silence:
            party.do(0, player.say, ["<!--region:bar-->", "$& $1 <b> 🦊’", "{}"][number % 3])
        boards.append(party.board(1))
    pushes = [json.loads(push) for push in map(SentRegions().push_for, boards)]
    made = visitors.new(path="/").evaluate(
        """async (pushes) => {
            const { Regions } = await import("/static/games/regions.js");
            const regions = new Regions();
            return pushes.map((push) => regions.apply(push));
        }""",
        pushes,
    )
    assert made == [board.html for board in boards]


def test_a_page_is_sent_one_whole_board_and_then_what_has_changed(visitors):
    party = Party()
    page, frames = visitors.new(party.users[0]), []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(party.url)
    wait_until(lambda: page.evaluate("1") and frames)
    for message in ("One", "Two"):
        chat(page, message)
    expect(page.locator("#chat-log")).to_have_text("Ana One Ana Two")
    whole, *later = (push for push in map(json.loads, frames) if "regions" in push)
    assert whole["base"] is None
    assert [set(push["regions"]) for push in later] == [{"board", "keys", "chat"}] * 2


def test_a_page_that_has_missed_a_push_asks_for_the_whole_board(visitors):
    party = Party()
    page, passed_on = visitors.new(party.users[0]), []

    def lose_one(socket):
        def from_site(message):
            if "Lost" not in message or "Heard" in message:
                passed_on.append(json.loads(message))
                socket.send(message)

        socket.connect_to_server().on_message(from_site)

    page.route_web_socket("**/socket/**", lose_one)
    page.goto(party.url)
    wait_until(lambda: page.evaluate("1") and passed_on)
    other = visitors.connected(party.users[1], party.url)
    for message in ("Lost", "Heard"):
        chat(other, message)
    expect(page.locator("#chat-log")).to_have_text("Ben Lost Ben Heard")
    assert [push["base"] is None for push in passed_on if "base" in push] == [True, False, True]


def test_a_page_goes_on_when_its_own_user_has_signed_in_afresh(visitors):
    party = Party()
    page, frames = visitors.new(party.users[0]), []
    page.add_init_script(COUNT_EVENTS)
    page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(party.url)
    wait_until(lambda: page.evaluate("1") and frames)
    old = list(Session.objects.values_list("pk", flat=True))
    visitors.sign_in(page, party.users[0])
    Session.objects.filter(pk__in=old).delete()
    open_drawer(page, "chat").get_by_label("Message").fill("Still me")
    with page.expect_websocket():
        press(page, "Send")
    expect(page.locator("#chat-log")).to_have_text("Ana Still me")
    assert "site:other-user" not in page.evaluate("heard")
