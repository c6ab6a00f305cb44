from playwright.sync_api import expect

from tests.support.browser import button, snap
from tests.support.playing import STORY
from tests.support.processes import wait_until
from tests.support.served import ServedParty
from tests.support.sounds import tell


def finished_party(site):
    party = ServedParty(site)
    tell(party, 0)
    party.play_until(lambda state: state.history)
    party.move(1, "claim_and_tell", card=party.view(1).hand[0], text=STORY, title="The wrong door")
    party.play_until(lambda state: len(state.history) == 2).post(0, "finish")
    return party


def test_the_book_prints_and_its_download_works_offline_and_asks_for_nothing(visitors, tmp_path):
    party = finished_party(visitors.site)
    page = visitors.new(party.users[1], f"{party.url}stories/", color_scheme="dark")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the book").click()
    download.value.save_as(file := tmp_path / "book.html")

    page.emulate_media(media="print")
    expect(page.locator(":is(button, summary, nav, audio):visible")).to_have_count(0)
    expect(page.get_by_text("Told in a recording.")).to_be_visible()
    ink = page.locator(".prose").evaluate("text => getComputedStyle(text).color.match(/\\d+/g)")
    assert max(map(int, ink)) < 100, "dark ink, even from a dark screen"

    offline, asked = visitors.new(offline=True), []
    offline.on("request", lambda request: asked.append(request.url))
    offline.goto(file.as_uri())
    pictures = offline.locator("img").evaluate_all("all => all.map(img => img.naturalWidth > 0)")
    assert pictures == [True] * 8  # two cards, their tellers, and the four players
    expect(offline.locator(".leaf").first).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    audio = offline.locator("audio")
    audio.evaluate("audio => audio.play()")
    wait_until(lambda: audio.evaluate("audio => audio.currentTime") > 0.3)
    assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]


def test_a_teller_shares_a_story_with_a_stranger_and_then_erases_it(visitors):
    party = finished_party(visitors.site)
    page = visitors.new(party.users[1], f"{party.url}stories/")
    button(page, "Let a share link show it").click()
    button(page, "Open a share link").click()
    expect(page.get_by_label("Share link")).to_be_in_viewport()
    snap(page, "book-shared")
    stranger = visitors.new(path=page.get_by_label("Share link").input_value())
    expect(stranger.locator(".leaf")).to_contain_text(["The wrong door"])
    expect(stranger.locator(".leaf")).to_have_count(1)

    page.get_by_text("Erase it", exact=True).click()
    button(page, "Erase it for good").click()
    expect(page.get_by_text("Its teller has erased this.")).to_be_visible()
    stranger.reload()
    expect(stranger.locator(".leaf")).to_have_count(0)
