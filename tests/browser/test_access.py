"""Phones, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from lobby.games.actions import host_seats
from lobby.games.registry import GAMES
from tests.support.access import faults_of
from tests.support.browser import button, close_drawer, headline, up_to_date
from tests.support.one_screen import answer_the_story, full_table, look_as
from tests.support.processes import wait_until
from tests.support.tables import Party


def test_the_other_pages_fit_and_pass_axe(visitors):
    full_table("factum", start=False, listed=True)
    playing = full_table("factum", slow=True).play_to("guess")
    answer_the_story(playing)
    playing.play_until(lambda state: state.history).do(0, host_seats.set_screen, True)
    visitor, host, faults = visitors.new(), visitors.new(playing.users[0]), []
    open_table = Party(start=False, slow=True).game.invitation_url.partition("/join/")[2]
    pages = {
        visitor: [
            "/",
            "/accounts/login/",
            "/accounts/signup/",
            "/rules/factum/",
            "/rules/storiez/",
            "/rules/factum/example/",
            "/rules/storiez/example/",
            "/tables/",
            "/join/",
            f"/join/{open_table}",
            "/nowhere/",
        ],
        host: [
            "/",
            "/new/storiez/",
            "/accounts/settings/",
            "/hosting/",
            "/stories/",
            playing.url + "stories/",
            playing.url + "options/",
            playing.url + "moderate/",
        ],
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
    cards = page.locator("[id^=table-card-]")
    expect(cards).to_have_count(7)
    for card in cards.all():
        card.get_by_role("radio").click()
        assert card.locator(".large").bounding_box()["width"] > 2 * card.bounding_box()["width"]
        card.get_by_role("link", name="Enlarge").click()
        large = page.locator("#enlarged img")
        expect(large).to_have_attribute("src", card.locator(".card > img").get_attribute("src"))
        expect(large).to_be_in_viewport(ratio=1)
        wait_until(lambda large=large: large.bounding_box()["width"] > 320)
        button(page, "Close").click()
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
            pages[seat].locator(".card > img").evaluate_all("(all) => all.map((img) => img.alt)")
        )
        assert all(len(description) > 20 for description in descriptions)
        teams_named |= pages[seat].locator("#players").get_by_text("Judge’s team").is_visible()
    assert teams_named == (kind == "factum")
    assert party.state.winners


@pytest.mark.parametrize(("kind", "players"), [("factum", 4), ("storiez", 2)])
def test_a_game_can_be_finished_with_no_script(visitors, kind, players):
    party = Party(kind, players, options={"target": 5})
    page = visitors.new(java_script_enabled=False)
    while not (table := party.table).state.over:
        seat = party.awaited[0]
        view = table.view(seat)
        look_as(visitors, page, party, seat)
        if view.stage in ("volunteer", "add", "guess"):
            page.get_by_role("radio").first.check()
        elif view.stage in ("tell", "theme", "passage"):
            page.locator("[data-draft] textarea").fill("Once.")
        elif view.stage == "recall":
            page.get_by_label("The next card").fill(table.cards[table.state.subjects[0]].name)
        ending = view.stage == "turn" and view.count
        with page.expect_navigation():
            page.locator("#end" if ending else "#play button.primary:visible").first.click()
        assert party.game.move_count > table.game.move_count
    page.locator("#revealed button").click()
    expect(page.locator("#history .show .gains").first).to_be_visible()
    close_drawer(page)
    expect(page.locator("#podium")).to_be_in_viewport()
