"""Every stage is one screen, for every role, with a full table of long names."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from lobby.games.actions import host_seats
from tests.storiez.test_pages import begin_list, told
from tests.support.access import axe_faults
from tests.support.browser import close_drawer, open_drawer, snap
from tests.support.one_screen import (
    DESKTOP,
    ON_ITS_SIDE,
    PHONE,
    TABLET,
    TELEVISION,
    WITH_KEYBOARD,
    answer_the_story,
    full_table,
    layout_faults,
    look_as,
    resize,
    situations,
)
from tests.support.tables import Party

STAGES = {
    ("factum", False): {"volunteer", "tell", "judge", "choose", "add", "guess", "ballot"},
    ("factum", True): {"volunteer", "tell", "judge", "choose", "add", "guess", "ballot"},
    ("storiez", False): {"theme", "turn", "passage", "ready", "recall"},
    ("storiez", True): {"theme", "turn", "passage", "lists"},
}
PRESS = "(id) => document.getElementById(id).click()"


def faults_at(page, name, sizes=(PHONE, TABLET, DESKTOP)):
    """Axe is slow, so the sizes take turns at light and dark. The other pace has them reversed."""
    faults, schemes = [], ["dark", "light"] if "slow" in name else ["light", "dark"]
    expect(page.locator("#table")).not_to_contain_class("just-sent")
    for size, scheme in zip(sizes, cycle(schemes)):
        resize(page, size)
        found = layout_faults(page) + axe_faults(page, scheme)
        faults += [f"{name} at {size}, {scheme}: {fault}" for fault in found]
    snap(page, name)
    return faults


@pytest.mark.parametrize(("kind", "slow"), STAGES)
def test_every_stage_fits_and_passes_axe_for_every_role(visitors, kind, slow):
    party = full_table(kind, slow=slow, options={"target": 5})
    page, stages, shows, faults = visitors.new(watches_shows=True), set(), set(), []
    for situation, seat in situations(party):
        name = f"full-{kind}-{'slow' if slow else 'live'}-{situation}"
        sizes = (TELEVISION,) if seat is None else (PHONE, TABLET, DESKTOP)
        stages.add(situation.partition("-")[0])
        look_as(visitors, page, party, seat)
        while page.locator("#show").is_visible():
            show = page.locator("#show [data-show]").get_attribute("data-show").partition("-")[0]
            page.locator("#show-scene").dispatch_event("pointerdown")  # or it would close itself
            page.evaluate(PRESS, "show-skip")
            if seat is not None and show not in shows:
                shows.add(show)
                faults += faults_at(page, f"{name}-{show}", sizes)
            page.evaluate(PRESS, "show-next")
        if page.locator("#news").is_visible():
            page.locator("#news button").click()
        faults += faults_at(page, name, sizes)
        if seat is not None and page.locator("#play .picker input:visible").count():
            page.locator("#play .picker input:visible").last.evaluate("card => card.click()")
            for size in (*sizes, ON_ITS_SIDE):
                resize(page, size)
                faults += [f"{name}, chosen, at {size}: {fault}" for fault in layout_faults(page)]
    assert faults == []
    assert stages == {*STAGES[kind, slow], "over"}
    assert shows == {"factum": {"reveal", "crown"}, "storiez": {"tale"}}[kind]


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_the_waiting_room_and_its_example_fit(visitors, kind):
    party = full_table(kind, start=False)
    party.do(0, host_seats.set_screen, True)
    screen = visitors.new(path=party.game.screen_path)
    faults = faults_at(screen, f"gathering-screen-{kind}", [TELEVISION])
    page = visitors.new(party.users[0], party.url, watches_shows=True)
    faults += faults_at(page, f"gathering-full-{kind}")
    page.get_by_role("link", name="Watch an example turn").click()
    expect(page.locator(".scene.current")).to_be_visible()
    for number in range(page.locator(".scene").count()):
        faults += faults_at(page, f"example-{kind}-{number}", [PHONE])
        page.evaluate(PRESS, "show-next")
    assert faults == []
    expect(page.locator("#invite")).to_be_visible()


def test_the_drawers_pass_axe_and_leave_the_clock_in_view(visitors):
    party = full_table("factum").play_until(lambda state: state.history and state.stage == "judge")
    answer_the_story(party)
    page, faults = visitors.new(party.users[0], party.url), []
    for name in ("chat", "menu", "history", "scores"):
        page.locator("#progress" if name == "scores" else f"#open-{name}").click()
        box, clock = (page.locator(each).bounding_box() for each in (f"#{name}", "#clock"))
        assert clock["y"] + clock["height"] <= box["y"] < box["y"] + box["height"] <= PHONE[1]
        faults += axe_faults(page, "light") + axe_faults(page, "dark")
        snap(page, f"drawer-{name}")
        close_drawer(page)
    assert faults == []
    resize(page, DESKTOP)
    expect(open_drawer(page, "chat")).to_be_in_viewport(ratio=1)
    expect(page.locator("#open-chat")).to_be_hidden()


def fields_to_type_in():
    telling = full_table("factum").play_until(lambda state: state.history)
    telling.move(seat := telling.awaited[0], "claim", card=telling.view(seat).hand[0])
    yield "story", telling, "#story-text", "Done"
    yield "theme", full_table("storiez"), "#passage", "Done"
    writing = full_table("storiez").play_until(lambda s: len(s.round.pile) == 2)
    yield "passage", writing, "#passage", "Done"
    yield "recall", told(cards=12, players=4), "#name", "Name it"
    listing = told(cards=12, players=4, slow=True)
    begin_list(listing, listing.awaited[0])
    yield "list", listing, "#name", "Hand in my list"


def test_with_the_keyboard_up_the_field_its_offers_and_its_button_are_in_view(visitors):
    page = visitors.new()
    for name, party, field, label in fields_to_type_in():
        resize(page, PHONE)
        look_as(visitors, page, party, party.awaited[0])
        page.locator(field).fill("ca")
        resize(page, WITH_KEYBOARD)
        if field == "#name":
            expect(page.locator("#suggestions button").nth(2)).to_be_visible()
        expect(page.locator(field)).to_be_focused()
        expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)
        snap(page, f"keyboard-{name}", [WITH_KEYBOARD])
        assert layout_faults(page) == [], name


def test_at_twice_the_text_size_the_page_scrolls_down_and_loses_nothing(visitors):
    party = Party(players=6).play_to("guess")
    page = visitors.new(party.users[party.awaited[0]])
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(party.url)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    width, height = page.evaluate(
        "[document.documentElement.scrollWidth, document.body.scrollHeight]"
    )
    assert width == PHONE[0]
    assert height > PHONE[1]
    resize(page, (width, height))
    snap(page, "large-text", [(width, height)])
    assert layout_faults(page) == []


def test_the_check_notices_a_covered_button_and_a_page_that_scrolls(visitors):
    party = Party()
    page = visitors.new(party.users[0], party.url)
    assert layout_faults(page) == []
    page.evaluate("""() => {
        const cover = document.body.appendChild(document.createElement("div"));
        cover.style.cssText = "position: absolute; top: 590px; width: 100%; height: 200px";
    }""")
    faults = " ".join(layout_faults(page))
    assert "the page scrolls" in faults
    assert "covered: <button" in faults
