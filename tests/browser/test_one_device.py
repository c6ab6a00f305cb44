"""Whole games on one tablet."""

from random import Random

from playwright.sync_api import expect

from lobby.games.models import Game
from lobby.games.table import Table
from tests.support.access import axe_faults, faults_of
from tests.support.browser import button, loaded, open_drawer, press, snap, up_to_date
from tests.support.network import on_a_bad_network
from tests.support.one_screen import DESKTOP, PHONE, TABLET, layout_faults, resize
from tests.support.playing import choose
from tests.support.tables import NAMES

SIZES = (PHONE, TABLET, DESKTOP)


def begin(visitors, game, players, **options):
    page = visitors.new(path="/")
    resize(page, TABLET)
    page.locator(f"[href='/one-device/{game}/']").click()
    for number, name in enumerate(NAMES[:players], 1):
        loaded(page.get_by_label(f"Player {number}", exact=True)).fill(name)
    snap(page, f"device-{game}-names", SIZES)
    page.get_by_text("Decks and options").click()
    for label, value in options.items():
        page.get_by_label(label, exact=True).fill(value)
    button(page, "Start the game").dblclick()
    page.wait_for_url("**/t/*/")
    return page


def now(page):
    table = Table(Game.objects.get())
    up_to_date([page], table.game)
    return table


def look(page, name, seen):
    if name not in seen:
        seen.add(name)
        snap(page, f"device-{name}", SIZES)
        for size in (PHONE, DESKTOP, TABLET):
            resize(page, size)
            assert layout_faults(page) == [], (name, size)
        assert axe_faults(page, "light") == [], name


def to_the_book(page, name):
    expect(page.locator("#podium")).to_be_visible()
    look(page, f"{name}-over", set())
    page.get_by_role("link", name="Read the storybook").click()
    snap(page, f"device-{name}-book", SIZES)
    return page.locator(".book")


def test_the_page_for_names_is_accessible(visitors):
    assert faults_of(visitors.new(path="/one-device/factum/")) == []


def test_three_names_play_a_whole_game_of_storiez(visitors):
    page, seen = begin(visitors, "storiez", 3), set()
    while (table := now(page)).game.is_running:
        round = table.state.round
        name = f"storiez-{round.stage}-{round.flipped}-{bool(round.pile)}"
        if name not in seen:
            page.reload()
        look(page, name, seen)
        if round.stage in ("theme", "passage"):
            if round.pile:
                page.get_by_label("A line for the book").fill(
                    f"Line {round.number}.{len(round.pile)}"
                )
            press(page, "It is told")
        elif round.stage == "turn":
            press(page, "Turn a card" if len(round.pile) < 2 else "End the story")
        elif round.stage == "ready":
            press(page, "Start the timer")
            left = "glass => Number(glass.style.getPropertyValue('--left'))"
            assert 0.5 < page.locator("#sand-timer").evaluate(left) <= 1
        elif round.flipped:
            press(page, "No, we slipped" if round.number == 2 else "Yes, we had it")
        else:
            press(page, "Turn it over")
    assert max(table.state.scores) >= 5
    expect(to_the_book(page, "storiez")).to_contain_text("Line 2.1")


def others_cards_in(page, table):
    """The cards in the page that are in the hand of someone who is not holding the device."""
    state, html = table.state, page.content()
    public = {laid.card for turn in state.history[-1:] for laid in turn.table}
    hands = [hand for seat, hand in enumerate(state.hands) if seat != table.game.holder]
    return [c for hand in hands for c in set(hand) - public if table.cards[c].url in html]


def test_four_play_factum_and_no_page_holds_anothers_hand(visitors):
    page, seen, rng = begin(visitors, "factum", 4, Target="5"), set(), Random(1)
    while (table := now(page)).game.is_running:
        state, holder = table.state, table.game.holder
        assert others_cards_in(page, table) == []
        look(page, f"factum-{state.stage}-{holder is not None}", seen)
        if state.stage == "guess":
            choose(page, "table", rng.choice(state.turn.table).card)
            press(page, "Vote for this card")
        elif holder is None:
            seat = rng.choice(table.next_holders)
            press(page, f"I am {NAMES[seat]}")
        elif state.stage in ("volunteer", "add"):
            choose(page, "hand", state.hands[holder][0])
            press(page, "Add this card" if state.stage == "add" else "Be the storyteller")
        elif state.stage == "tell":
            page.get_by_label("A title").fill("The wrong door")
            press(page, "Done")
        else:
            label = {"judge": "Be the judge", "choose": "My team guesses"}.get(state.stage)
            press(page, label or page.locator("#vote-new"))
    expect(to_the_book(page, "factum")).to_contain_text("The wrong door")


@on_a_bad_network
def test_back_reload_and_a_second_tap_show_no_earlier_hand(visitors, network):
    page = begin(visitors, "factum", 12)
    page.tap_with = network.tap
    look(page, "factum-twelve", set())
    press(page, "I am Ana")
    choose(page, "hand", now(page).state.hands[0][0])
    page.locator("#hand .large").click()
    button(page.locator("#enlarged"), "Close").click()
    # This leaves a page with Ana's hand in the browser's history.
    open_drawer(page, "menu").get_by_role("link", name="Options").click()
    snap(page, "device-options")
    page.locator(".back a").click()
    press(page, "Hide it, and pass on")
    assert now(page).game.holder is None
    press(page, "I am Ben")
    for go in (page.reload, page.go_back, page.go_back, page.go_forward, page.go_forward):
        go()
        assert others_cards_in(page, Table(Game.objects.get())) == []
    expect(page.locator("#holding")).to_contain_text("Only for Ben")
