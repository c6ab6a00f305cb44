from contextlib import closing

import pytest
from playwright.sync_api import expect

from lobby.games.models import Draft, Text
from tests.support.browser import Visitors, button, press, snap, up_to_date
from tests.support.processes import Site, wait_until
from tests.support.served import ServedParty
from tests.support.sounds import recorded, upload


def telling_party(site):
    party = ServedParty(site)
    party.move(0, "claim", card=party.view(0).hand[0])
    return party


def record(page, start="Record it", meanwhile=lambda: None):
    button(page, start).click()
    expect(button(page, "Stop")).to_be_visible()
    meanwhile()
    expect(page.locator(".elapsed")).not_to_have_text("0:00")
    expect(page.locator(".elapsed")).not_to_have_text("0:01")
    button(page, "Stop").click()


def saved_key(page):
    expect(page.locator(".recorder")).to_have_attribute("data-state", "done")
    return page.locator(".recorder input").input_value()


def play(audio):
    """Returns the element itself, so that a test notices if it is replaced."""
    element = audio.element_handle()
    element.evaluate("audio => audio.play()")
    wait_until(lambda: element.evaluate("audio => audio.currentTime") > 0.3)
    return element


def test_a_story_is_recorded_redone_kept_over_a_reload_and_heard_by_another_player(visitors):
    party = telling_party(visitors.site)
    teller, listener = (visitors.new(user, party.url) for user in party.users[:2])

    def chat():
        party.post(2, "say", message="Take your time")
        up_to_date([teller], party.game)
        expect(button(teller, "Done")).to_be_hidden()
        snap(teller, "recording")

    record(teller, meanwhile=chat)
    first = saved_key(teller)
    expect(button(teller, "Record again")).to_be_focused()
    play(teller.locator(".recorder audio"))
    teller.get_by_label("A true story").fill("The words beside it")
    record(teller, "Record again")
    second = saved_key(teller)
    wait_until(Draft.objects.filter(recording__key=second, body="The words beside it").exists)
    teller.reload()
    assert saved_key(teller) == second != first
    snap(teller, "recorded")
    press(teller, "Done")

    expect(listener.locator("#story")).to_contain_text("The words beside it")
    heard = play(listener.locator("#story audio"))
    assert second in heard.get_attribute("src")
    assert heard.evaluate("audio => audio.duration") > 1.5


def test_a_story_plays_on_while_the_turn_goes_on_and_can_be_wound_forward(visitors):
    party = telling_party(visitors.site)
    key = upload(party, 0, recorded("safari", seconds=90)).json()["recording"]
    party.move(0, "tell", recording=key)
    page = visitors.new(party.users[0], party.url)
    audio = play(page.locator("#story audio"))
    audio.evaluate("audio => { audio.currentTime = 10 }")
    for stage in ("choose", "add", "guess"):
        up_to_date([page], party.play_to(stage).game)
    reached = audio.evaluate("audio => audio.currentTime")
    assert reached >= 10
    wait_until(lambda: audio.evaluate("audio => audio.currentTime") > reached + 0.5, seconds=10)
    assert audio.evaluate("audio => audio.isConnected")


def test_a_passage_that_did_not_reach_the_site_can_be_sent_again(visitors):
    party = ServedParty(visitors.site, "storiez", 2, options={"themes": False})
    party.move(0, "turn")
    page = visitors.new(party.users[0], party.url)
    page.route("**/recordings/", lambda route: route.abort(), times=1)
    record(page)
    expect(page.locator(".recorder")).to_contain_text("did not reach", use_inner_text=True)
    snap(page, "recording-failed")
    button(page, "Send it again").click()
    key = saved_key(page)
    press(page, "Done")
    assert Text.objects.get().recording.key == key


@pytest.mark.usefixtures("transactional_db")
def test_the_page_says_so_when_there_is_no_https(browser, chromium_path):
    # Browsers trust loopback, so the same server is given another name.
    rules = "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND"
    with (
        Site(ALLOWED_HOSTS="table.test") as site,
        closing(browser.browser_type.launch(executable_path=chromium_path, args=[rules])) as other,
    ):
        party = telling_party(site)
        site.url = f"http://table.test:{site.port}"

        page = Visitors(other, site).new(party.users[0], party.url)
        expect(page.get_by_text("Recording needs HTTPS")).to_be_visible()
        expect(button(page, "Record it")).to_be_hidden()


def test_a_passage_plays_on_when_the_next_card_is_turned(visitors):
    party = ServedParty(visitors.site, "storiez", 3, options={"themes": False})
    party.move(0, "turn")
    party.move(0, "write", recording=upload(party, 0, recorded(seconds=60)).json()["recording"])
    page = visitors.new(party.users[0], party.url)
    audio = play(page.locator("#board audio"))
    party.move(1, "turn")
    up_to_date([page], party.game)
    assert audio.evaluate("audio => audio.isConnected && !audio.paused")
