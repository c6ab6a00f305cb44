"""Phones, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from lobby.games.actions import host_seats, player
from lobby.games.registry import GAMES
from tests.support.access import faults_of
from tests.support.browser import button, headline, snap, up_to_date
from tests.support.playing import STORY
from tests.support.processes import wait_until
from tests.support.tables import Party, person

LONG_STORY = f"{STORY} {'Llanfair' * 12}"


def full_table(kind, **table):
    seats = GAMES[kind].rules.max_players
    names = [f"{n:02} Maximiliana Wolfeschlegelsteinhausen" for n in range(seats - 1)] + ["W" * 40]
    party = Party(
        kind,
        [person(name.ljust(40, "W")) for name in names],
        max_seats=seats,
        name="M" * 60,
        **table,
    )
    party.do(1, player.say, "x" * 500)
    return party


def show(visitors, page, party, seat, path=""):
    visitors.sign_in(page, party.users[seat])
    page.goto(party.url + path)


@pytest.mark.parametrize(
    ("kind", "slow"), [("factum", False), ("storiez", False), ("storiez", True)]
)
def test_every_stage_fits_and_passes_axe_with_a_full_table_of_long_names(visitors, kind, slow):
    party = full_table(kind, slow=slow, options={"target": 5})
    page, seen, faults = visitors.new(), set(), []
    while not party.state.over:
        table, seat = party.table, party.rng.choice(party.awaited)
        view = table.view(seat)
        situation = (
            view.stage,
            *sorted(set(view.offers) - {"vote"}),
            bool(getattr(view, "proposals", ())),
        )
        if (view.number > 1 or kind == "storiez") and situation not in seen:
            seen.add(situation)
            show(visitors, page, party, seat)
            faults += faults_of(page)
            snap(page, "-".join(["full", kind, *map(str, situation)]))
        move = table.rules.improvise(table.state, seat, 0, party.rng)
        party.play(seat, move, LONG_STORY if getattr(move, "text", None) is not None else None)
    for path in ("", "stories/"):
        show(visitors, page, party, 0, path)
        faults += faults_of(page)
        snap(page, f"full-{kind}-over-{path[:-1]}")
    assert faults == []
    assert len({situation[0] for situation in seen}) == {"factum": 7, "storiez": 5 - slow}[kind]


def test_the_other_pages_fit_and_pass_axe(visitors):
    gathering, playing = (
        full_table("factum", start=False, listed=True),
        full_table("factum", slow=True),
    )
    playing.play_to("guess").do(0, host_seats.set_screen, True)
    visitor, host, faults = visitors.new(), visitors.new(playing.users[0]), []
    open_table = Party(start=False, slow=True).game.invitation_url.partition("/join/")[2]
    pages = {
        visitor: [
            "/",
            "/accounts/login/",
            "/accounts/signup/",
            "/rules/factum/",
            "/rules/storiez/",
            "/tables/",
            "/join/",
            f"/join/{open_table}",
            "/nowhere/",
            playing.game.screen_path,
        ],
        host: [
            "/",
            "/new/storiez/",
            "/accounts/settings/",
            "/hosting/",
            "/stories/",
            playing.url,
            playing.url + "options/",
            playing.url + "moderate/",
        ],
        visitors.new(gathering.users[0]): [gathering.url],
    }
    for page, paths in pages.items():
        for path in paths:
            page.goto(path)
            faults += faults_of(page)
    assert faults == []


def test_the_checks_notice_a_faulty_page(visitors):
    page = visitors.new(path="/")
    page.evaluate("""() => {
        document.querySelector("h1").style.width = "2000px";
        document.querySelector("img").removeAttribute("alt");
    }""")
    faults = " ".join(faults_of(page))
    assert "scrolls sideways" in faults
    assert "image-alt" in faults


def test_each_of_seven_cards_opens_whole_and_large_on_a_phone_without_voting(visitors):
    party = Party(players=12, max_seats=12).play_to("guess")
    page, before = visitors.new(party.users[party.awaited[0]], party.url), party.game.state
    cards = page.locator("[id^=table-card-] .card")
    expect(cards).to_have_count(7)
    for card in cards.all():
        card.click()
        large = page.locator("#enlarged img")
        expect(large).to_have_attribute("src", card.get_attribute("href"))
        expect(large).to_be_in_viewport(ratio=1)
        wait_until(lambda large=large: large.bounding_box()["width"] > 320)
        button(page, "Close").click()
    expect(page.locator("input:checked")).to_have_count(0)
    assert party.game.state == before


@pytest.mark.parametrize("kind", GAMES)
def test_a_tables_first_load_is_under_250_kb(visitors, kind):
    party = Party(kind, GAMES[kind].rules.max_players, max_seats=12)
    stage = {"factum": "guess", "storiez": "passage"}[kind]
    party.play_until(lambda state: state.history).play_to(stage)
    page = visitors.new(party.users[party.awaited[0]], party.url)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    print(f"{kind}: {sum(sizes)} bytes")
    assert 20_000 < sum(sizes) < 250_000


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard cannot reach {target}")


def move_by_keyboard(page, table, seat):
    view, keys = table.view(seat), page.keyboard
    if view.stage in ("volunteer", "add", "guess"):
        tab_to(
            page,
            page.locator(
                "[id^=guess-] input[type=radio]"
                if view.stage == "guess"
                else "#hand input[type=radio]"
            ).first,
        )
        keys.press("Space")
    elif view.stage in ("tell", "theme", "passage"):
        tab_to(page, page.locator("[data-draft] textarea"))
        keys.type("Once.")
    elif view.stage == "recall":
        tab_to(page, page.get_by_label("The next card"))
        keys.type(table.cards[table.state.subjects[0]].name)
    ending = view.stage == "turn" and view.count
    tab_to(page, page.locator("#end" if ending else "#play button.primary:visible").first)
    keys.press("Enter")


@pytest.mark.parametrize(("kind", "players"), [("factum", 4), ("storiez", 2)])
def test_a_game_can_be_finished_with_the_keyboard_alone(visitors, kind, players):
    party = Party(kind, players, options={"target": 5})
    pages, teams_named = visitors.at(party), False
    while not (table := party.table).state.over:
        seat = party.awaited[0]
        before = headline(pages[seat]).text_content()
        move_by_keyboard(pages[seat], table, seat)
        expect(pages[seat].locator("#board")).not_to_have_attribute(
            "data-version", str(table.game.version_for(seat))
        )
        # Until the answer has come too, the page would take the next move for a double tap.
        expect(pages[seat].locator("#table")).not_to_contain_class("sending-move")
        up_to_date(pages, party.game)
        if (now := headline(pages[seat]).text_content()) != before:
            expect(pages[seat].locator("#announcer")).to_have_text(now)
        descriptions = (
            pages[seat].locator(".card img").evaluate_all("(all) => all.map((img) => img.alt)")
        )
        assert all(len(description) > 20 for description in descriptions)
        teams_named |= pages[seat].locator("#teams").get_by_text("Judge’s team").is_visible()
    assert teams_named == (kind == "factum")
    assert party.state.winners
