import os
from pathlib import Path

from playwright.sync_api import expect

from lobby.games.actions import host_seats
from lobby.games.models import Game
from lobby.games.table import Table
from tests.support.browser import (
    button,
    chat,
    headline,
    open_drawer,
    press,
    screenshot,
    snap,
    up_to_date,
)
from tests.support.one_screen import layout_faults
from tests.support.playing import factum_move
from tests.support.tables import NAMES, Party, person

TELEVISION = {"width": 1920, "height": 1080}
GUESTS, LATECOMER = NAMES[:7], NAMES[7]


class Screen:
    """The shared screen, and all that it has been sent since it was last checked."""

    def __init__(self, visitors, link):
        self.page, self.sent = visitors.new(viewport=TELEVISION), []
        self.page.on("websocket", lambda ws: ws.on("framereceived", lambda f: self.sent.append(f)))
        self.sent.append(self.page.goto(link).text())

    def follows(self, game, name):
        version = str(game.version_for(None))
        expect(self.page.locator("#board")).to_have_attribute("data-version", version)
        folder = os.environ.get("SCREENSHOTS")
        if folder and not (picture := Path(folder, f"screen-{name}.png")).exists():
            screenshot(self.page, picture)
        assert layout_faults(self.page) == [], name

    def was_sent_no_secret(self, table):
        state = table.state
        secret = [card for hand in state.hands for card in hand]
        if state.stage in ("tell", "judge", "choose", "add"):
            secret += [state.turn.story_card, *(pick.card for pick in state.turn.added)]
        sent, self.sent = "".join(self.sent), []
        # The last reveal's cards are public, even once they are shuffled back into a hand.
        public = {laid.card for turn in state.history[-2:] for laid in turn.table}
        assert [card for card in set(secret) - public if table.cards[card].url in sent] == []
        assert "Between us" not in sent


def sit_down(visitors, link, name, label="Take a seat"):
    page = visitors.new(path=link)
    snap(page, f"invitation-{label[:3]}")
    page.get_by_label("Your name").fill(name)
    button(page, label).click()
    return page


def change_device(visitors, old):
    open_drawer(old, "menu").get_by_role("link", name="Your link for another device").click()
    snap(old, "return-link")
    new = visitors.new(path=old.get_by_label("Return link").input_value())
    old.close()
    snap(new, "welcome-back")
    new.get_by_role("button", name="Go on as").click()
    return new


def test_eight_guests_play_everyone_tells_once_with_a_shared_screen(visitors):
    host = visitors.new(person("Teacher"), "/new/factum/")
    host.get_by_role("link", name="45 minutes on a call").click()
    host.get_by_text("More options").click()
    host.get_by_label("Time for each stage").first.select_option(label="30 minutes")
    host.get_by_label("I will host without playing").check()
    snap(host, "create")
    button(host, "Create the table").click()
    link = host.get_by_label("Invitation link").input_value()
    with host.expect_popup() as opened:
        button(host, "Shared screen").click()
    opened.value.wait_for_url("**/screen/*/")
    screen = Screen(visitors, opened.value.url)
    opened.value.close()

    pages = [sit_down(visitors, link, name) for name in GUESTS[:1]]
    for name in GUESTS[1:]:
        expect(host.locator("#players li")).to_have_count(len(pages))
        pages.append(sit_down(visitors, link, name))
    expect(host.locator("#players li")).to_have_count(7)
    chat(pages[0], "Between us")
    screen.follows(Game.objects.get(), "gathering")
    expect(screen.page.get_by_role("img", name="QR code")).to_be_visible()
    press(host, "Start the game")

    happened = set()
    while (table := Table(Game.objects.get())).game.is_running:
        state, waiting = table.state, [wait.seat for wait in table.rules.waiting(table.state)]
        screen.follows(table.game, state.stage)
        screen.was_sent_no_secret(table)
        seat, turn = waiting[0], len(state.history) + 1
        if turn == 2 and "new device" not in happened:
            pages[3] = change_device(visitors, pages[3])
            late = sit_down(visitors, link, LATECOMER, "Ask the host for a seat")
            expect(pages[3].get_by_text("would be able to read the earlier")).to_be_visible()
            snap(late, "asking")
            press(host, "Admit")
            pages.append(late)
            happened.add("new device")
            continue
        page = pages[seat]
        version = str(table.game.version_for(seat))
        expect(page.locator("#board")).to_have_attribute("data-version", version)
        if state.stage == "add" and len(waiting) == 1 and "stall" not in happened:
            expect(host.locator("#players .awaited")).to_have_count(1)
            press(host, button(open_drawer(host, "menu"), "Move on"))
            expect(screen.page.get_by_text("Teacher moved the game on.")).to_be_visible()
            happened.add("stall")
        elif state.stage == "tell":
            page.get_by_label("A title").fill("Told aloud, with a title")
            press(page, "Done")
        else:
            factum_move(page, table, seat)

    assert happened == {"new device", "stall"}
    assert table.names == NAMES[:8]
    assert sorted(turn.cast.storyteller for turn in table.rules.chapters(table.state)) == list(
        range(8)
    )
    screen.follows(table.game, "over")
    up_to_date(pages, table.game)
    expect(headline(screen.page)).to_contain_text(table.names[table.state.winners[0]])


def test_the_screen_shows_the_end_and_closes_when_its_link_is_revoked(visitors):
    party = Party(players=8, options={"ending": "everyone"}).play_out()
    party.do(0, host_seats.set_screen, True)
    table, screen = party.table, Screen(visitors, party.game.screen_path)
    screen.follows(table.game, "over")
    assert len({turn.cast.storyteller for turn in table.rules.chapters(table.state)}) == 8
    expect(headline(screen.page)).to_contain_text(table.names[table.state.winners[0]])
    host = visitors.new(party.users[0], party.url + "options/")
    button(host, "Revoke the link").click()
    expect(screen.page.get_by_text("This screen link has ended")).to_be_visible()


def test_the_screen_turns_the_pages_of_a_long_story(visitors):
    party = Party()
    party.do(0, host_seats.set_screen, True)
    story = ("And then the door opened again. " * 200)[:5000]
    party.move(0, "claim_and_tell", card=party.view(0).hand[0], text=story)
    page = visitors.new(viewport=TELEVISION)
    page.clock.install()
    page.goto(party.game.screen_path)
    assert (
        page.locator("#story .prose").evaluate("p => parseFloat(getComputedStyle(p).fontSize)")
        >= 40
    )
    tops = []
    for _ in range(40):
        page.clock.fast_forward(60_000)
        tops.append(page.locator("#story").evaluate("story => story.scrollTop"))
    last = page.locator("#story").evaluate("story => story.scrollHeight - story.clientHeight")
    assert max(tops) >= last - 1 > 0
    assert 0 in tops[tops.index(max(tops)) :], "and it begins again"


def test_a_removed_players_open_page_closes(visitors):
    party = Party(players=5)
    host, removed = (
        visitors.new(party.users[0], party.url + "options/"),
        visitors.new(party.users[4], party.url),
    )
    expect(removed.locator("#board")).to_be_visible()
    host.locator("summary", has_text="Eli").click()
    host.locator("details[open]").get_by_text("Remove from the table").click()
    snap(host, "options")
    button(host, "Remove them for good").click()
    expect(removed.locator("#board")).to_have_count(0)
