"""Sounds, vibration and the wake lock, as the page asks the browser for them."""

from playwright.sync_api import expect

from tests.support.browser import button, headline, open_drawer
from tests.support.playing import play_to_the_end
from tests.support.tables import Party

LISTEN = """
window.notes = []; window.buzzes = 0; window.locks = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  notes.push(this.frequency.value);
  start.call(this, when);
};
navigator.vibrate = () => ++buzzes;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""
TURN, HURRY, REVEAL = [659, 880], [440] * 3, [523, 659, 784, 1047]


def listening(visitors, party):
    pages = [visitors.new(user) for user in party.users]
    for page in pages:
        page.add_init_script(LISTEN)
        page.goto(party.url)
        headline(page).click()
    return pages


def heard(page):
    return page.evaluate("notes.splice(0)")


def test_a_turn_and_a_reveal_sound_for_those_who_have_not_muted(visitors):
    party = Party("storiez", 3)
    ana, ben, cleo = pages = listening(visitors, party)
    button(open_drawer(cleo, "menu"), "Mute sounds").click()
    cleo.reload()
    expect(cleo.locator("#mute")).to_have_attribute("aria-pressed", "true")
    headline(cleo).click()

    play_to_the_end(pages, party.id, until=lambda state: state.round.active == 1)
    assert (heard(ana), heard(ben), ben.evaluate("buzzes")) == ([], TURN, 1)
    play_to_the_end(pages, party.id, until=lambda state: state.history)
    assert heard(ana)[-4:] == heard(ben)[-4:] == REVEAL
    assert (heard(cleo), cleo.evaluate("buzzes")) == ([], 0)


def test_the_last_seconds_sound_once_and_only_for_who_is_to_move(visitors):
    party = Party("storiez", 2)
    ana, ben = listening(visitors, party)
    for page in (ana, ben):
        page.locator("#clock").evaluate("(clock) => (clock.dataset.due -= 280)")
        expect(page.locator("#table")).to_contain_class("short-of-time")
    assert (heard(ana), heard(ben)) == (HURRY, [])


def test_the_display_stays_awake_while_a_live_game_runs(visitors):
    live, slow = Party("storiez", 2), Party("storiez", 2, slow=True)
    ana, ben = listening(visitors, live)
    assert [page.evaluate("locks") for page in (ana, *listening(visitors, slow))] == [1, 0, 0]
    ben.goto(live.url + "options/")
    ben.get_by_text("Resign", exact=True).click()
    button(ben, "Resign for good").click()
    expect(headline(ana)).to_contain_text("no winner")
    assert ana.evaluate("locks") == 0
