"""What a player has typed or recorded but not sent: kept for them alone, until they erase it."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from lobby.games.models import Draft, Recording, Text
from tests.browser.test_recording import play, record, saved_key, telling_party
from tests.support.browser import button, press, snap
from tests.support.playing import STORY
from tests.support.processes import wait_until
from tests.support.served import ServedParty

UPLOADS, DRAFTS = "**/recordings/", "**/draft/"
STORED_ENTRIES = """() => new Promise((resolve) => {
    const opening = indexedDB.open("storytable");
    opening.onsuccess = () => {
        const counting = opening.result.transaction("takes").objectStore("takes").count();
        counting.onsuccess = () => resolve(counting.result);
        opening.result.close();
    };
})"""


def writing_party(site):
    party = ServedParty(site, "storiez", 2, options={"themes": False})
    party.move(0, "turn")
    return party


def run_out(party):
    party.game.timers.update(due_at=timezone.now())


def offer(page):
    return page.locator("#unsent-takes .banner")


def start_recording(page):
    button(page, "Record it").click()
    wait_until(lambda: page.evaluate(STORED_ENTRIES) >= 3)


def test_a_take_that_the_deadline_cuts_off_is_offered_back_and_can_be_used(visitors):
    party = writing_party(visitors.site)
    page = visitors.new(party.users[0], party.url)
    start_recording(page)
    run_out(party)
    expect(offer(page)).to_contain_text("The game moved on before you sent this recording")
    expect(offer(page)).to_be_in_viewport()
    expect(button(page, "Use it now")).to_be_hidden()
    page.reload()
    play(offer(page).locator("audio"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Save it as a file").click()
    assert download.value.suggested_filename == "recording.webm"

    party.post(0, "back")
    party.move(1, "turn")
    party.move(1, "write", text="Meanwhile")
    party.move(0, "turn")
    expect(button(page, "Use it now")).to_be_visible()
    snap(page, "take-offered-back")
    button(page, "Use it now").click()
    key = saved_key(page)
    press(page, "Done")
    assert Text.objects.latest("pk").recording.key == key
    wait_until(lambda: page.evaluate(STORED_ENTRIES) == 0)
    expect(offer(page)).to_have_count(0)


def test_a_factum_teller_whose_time_runs_out_records_on_into_their_draft(visitors):
    party = telling_party(visitors.site)
    page = visitors.new(party.users[0], party.url)
    start_recording(page)
    page.evaluate("document.activeElement.blur()")  # a tap gives a button no focus on iOS
    run_out(party)
    expect(page.get_by_text("Your story", exact=True)).to_have_count(0)
    button(page, "Stop").click()
    key = saved_key(page)
    assert Draft.objects.get().recording.key == key

    page.route(UPLOADS, lambda route: route.abort())
    record(page, "Record again")
    expect(button(page, "Send it again")).to_be_visible()
    button(page, "Discard").click()
    assert saved_key(page) == key


def test_a_saved_take_is_offered_back_if_the_deadline_passed_while_the_page_was_shut(visitors):
    party = writing_party(visitors.site)
    page = visitors.new(party.users[0], party.url)
    record(page)
    saved_key(page)
    page.goto(reverse("home"))
    run_out(party)
    wait_until(lambda: "write" not in party.view(0).offers)
    page.goto(party.url)
    play(offer(page).locator("audio"))
    button(page, "Discard it").click()
    wait_until(lambda: page.evaluate(STORED_ENTRIES) == 0)


def test_a_take_survives_a_killed_tab_for_its_teller_alone_and_is_stored_once(visitors):
    party = telling_party(visitors.site)
    killed = visitors.new(party.users[0], party.url)
    start_recording(killed)
    page = killed.context.new_page()
    killed.close()  # with no beforeunload, as on iOS

    visitors.sign_in(page, party.users[1])
    page.goto(party.url)
    expect(page.locator(".recorder")).to_have_attribute("data-state", "empty")
    assert page.evaluate(STORED_ENTRIES) >= 3
    expect(offer(page)).to_have_count(0)

    visitors.sign_in(page, party.users[0])
    page.goto(party.url)
    expect(page.locator(".recorder")).to_contain_text("kept on this device", use_inner_text=True)
    snap(page, "take-restored")
    page.route(UPLOADS, lambda route: route.abort(), times=1)
    button(page, "Send it again").click()
    expect(button(page, "Send it again")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('online'))")
    assert saved_key(page) == Recording.objects.get().key


def test_a_page_stops_saving_once_another_player_is_signed_in_and_keeps_the_text(visitors):
    party = telling_party(visitors.site)
    party.post(1, "draft", slot="story-0", text="Ben's own")
    page = visitors.connected(party.users[0], party.url)
    visitors.sign_in(page, party.users[1])
    with page.expect_response(DRAFTS) as answer:
        page.get_by_label("A true story").fill(STORY)
    assert answer.value.status == 401
    expect(page.locator("#other-user")).to_be_visible()
    assert Draft.objects.get().body == "Ben's own"

    page.reload()
    expect(page.get_by_label("A true story")).to_have_value("Ben's own")
    visitors.sign_in(page, party.users[0])
    page.reload()
    expect(page.get_by_label("A true story")).to_have_value(STORY)


def test_a_page_never_fills_in_another_players_draft(visitors):
    party = telling_party(visitors.site)
    party.post(1, "draft", slot="story-0", text="Ben's own")
    page = visitors.connected(party.users[0], party.url)
    visitors.sign_in(page, party.users[1])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#other-user")).to_be_visible()
    expect(page.locator("#story-text")).to_have_value("")


@pytest.mark.parametrize("where", ["in another tab", "in the same tab"])
def test_an_erased_story_leaves_the_text_box_and_the_browsers_storage(visitors, where):
    party = telling_party(visitors.site)
    party.move(1, "prepare", card=party.view(1).hand[0], text=STORY)
    table = visitors.new(party.users[1], party.url)
    table.route(DRAFTS, lambda route: route.abort())
    table.get_by_text("Your story is ready").click()
    table.get_by_label("A true story").fill(f"{STORY} And more.")
    assert table.evaluate("localStorage.length") == 1

    page = table if where == "in the same tab" else table.context.new_page()
    page.goto(reverse("my_stories"))
    page.get_by_text("Erase it", exact=True).click()
    button(page, "Erase it for good").click()
    expect(page.get_by_text("It is erased.")).to_be_visible()
    wait_until(lambda: page.evaluate("localStorage.length") == 0)
    while not table.url.endswith(party.url):
        table.go_back()
    expect(table.locator("#story-text")).to_have_value("")
    expect(table.locator("#notice")).to_be_empty()
    assert not Draft.objects.exists()
