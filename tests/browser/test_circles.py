"""A group that keeps playing: its circle, its chat app, and the list of open tables."""

import re

import pytest
from playwright.sync_api import expect

from lobby.games.actions import host_clock
from lobby.games.models import Game
from tests.support.access import faults_of
from tests.support.browser import button, loaded, press, snap
from tests.support.chat_service import ChatService
from tests.support.one_screen import layout_faults
from tests.support.playing import PASSAGES, play_to_the_end
from tests.support.processes import Site, wait_until
from tests.support.slow import NO_NIGHTS
from tests.support.tables import NAMES, Party, person


@pytest.fixture
def chat_service(tmp_path):
    stand_in = ChatService(tmp_path)
    yield stand_in
    stand_in.stop()


@pytest.fixture
def site(browser, transactional_db, chat_service):
    with Site(TURN_MAIL_GRACE="1", **chat_service.environment) as running:
        yield running
        assert "Traceback" not in running.output
        assert "hooks-secret" not in running.output


def link(page, name):
    return loaded(page.get_by_role("link", name=name))


def checked(page, name):
    snap(page, name)
    size = page.viewport_size
    assert faults_of(page) == []
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)


def test_a_circle_of_five_plays_two_games_and_reads_its_book(visitors):
    people = [person("Ana"), *(person(name, email=None) for name in NAMES[1:5])]
    party = Party("factum", people, name="Sunday")
    party.do(0, host_clock.call_last_turn)
    pages = visitors.at(party)
    play_to_the_end(pages, party.id)
    ana, ben = pages[:2]
    snap(ana, "circle-podium")
    assert layout_faults(ana) == []
    link(ana, "Keep these people together").click()
    loaded(ana.get_by_label("Name of the circle")).fill("The Lees")
    snap(ana, "circle-new")
    button(ana, "Make the circle").dblclick()
    expect(ana.get_by_role("heading", name="The Lees")).to_be_visible()
    checked(ana, "circle")

    for page in pages[1:]:
        link(page, "Go to the circle").click()
    loaded(button(ben, "Play Storiez")).click()
    ben.wait_for_url("**/t/*/")
    second = Game.objects.get(kind_slug="storiez")
    assert second.seats.count() == 1
    in_order = [ben, ana, *pages[2:]]
    for page in in_order[1:]:
        expect(button(page, "Take a seat")).to_be_visible()  # with no reload
        snap(page, "circle-gathering")
        button(page, "Take a seat").click()
        page.wait_for_url("**/t/*/")
    press(ben, ben.get_by_role("button", name="Start"))
    ben.goto(f"{second.get_absolute_url()}options/")
    ben.get_by_text("Call the last turn").click()
    button(ben, "Make this the last turn").click()
    ben.wait_for_url("**/t/*/")
    play_to_the_end(in_order, second.pk)

    link(ana, "Go to the circle").click()
    expect(ana.locator(".standings tbody td:nth-of-type(1)")).to_have_text(["2"] * 5)
    invitation = ana.get_by_label("Invitation link").input_value()
    link(ana, "The circle’s settings").click()
    checked(ana, "circle-settings")
    link(ana, "Our decks and usual settings").click()
    checked(ana, "circle-usual")
    ana.go_back(), ana.go_back()
    link(ana, "Read the book").click()
    expect(ana.locator(".book")).to_contain_text("The wrong door")
    expect(ana.locator(".book")).to_contain_text(PASSAGES[1])
    checked(ana, "circle-book")

    cousin = visitors.new(path=invitation)
    checked(cousin, "circle-invitation")
    cousin.get_by_label("Your name").fill("Fay")
    button(cousin, "Join the circle").click()
    link(cousin, "Read the book").click()
    expect(cousin.locator(".book")).to_contain_text("A story appears here")
    button(ana, "Open it to the circle").click()
    expect(button(ana, "Keep it to the table")).to_be_visible()
    cousin.reload()
    expect(cousin.locator(".book")).to_contain_text("The wrong door")
    expect(cousin.locator(".book")).not_to_contain_text(PASSAGES[1])
    with cousin.expect_download() as download:
        link(cousin, "Download the book").click()
    assert "gave me soup" in download.value.path().read_text()


def test_a_guest_with_no_cookies_follows_the_chats_link_to_their_own_hand(visitors, chat_service):
    people = [person("Ana", **NO_NIGHTS), *(person(name, email=None) for name in NAMES[1:4])]
    party = Party("factum", people, slow=True, name="Sunday")
    host = visitors.new(people[0], f"{party.url}options/")
    link(host, "Connect a chat app").click()
    loaded(host.get_by_role("textbox")).fill(chat_service.address("discord"))
    button(host, "Connect").click()
    expect(host.locator("#connected")).to_contain_text("It works")
    checked(host, "chat-app")
    wait_until(lambda: "/seat/" in str(chat_service.requests))
    [address] = re.findall(r"http\S+/seat/\S+", "\n".join(chat_service.texts()))
    host.goto(party.url)

    stranger = visitors.new(path=address)
    assert [name for name in NAMES[:4] if re.search(rf"\b{name}\b", stranger.content())] == []
    checked(stranger, "way-back")
    stranger.get_by_role("textbox").first.fill("cleo")
    button(stranger, "Ask to be let back in").dblclick()
    number = stranger.locator("#claim-number").inner_text()
    snap(stranger, "way-back-waiting")
    expect(host.locator("#play")).to_contain_text(number)
    snap(host, "claim")
    assert layout_faults(host) == []
    press(host, "Let them in as Cleo")
    expect(stranger.locator("#hand [id^=hand-card-]")).to_have_count(5)
    for card in party.state.hands[2]:
        expect(stranger.locator(f"#hand-card-{card}")).to_be_attached()
    expect(host.locator("#chat")).to_contain_text("Cleo")


def test_strangers_find_a_game_which_starts_when_it_is_full(visitors):
    Party("factum", 2, slow=True, start=False, listed=True, name="Night owls", minimum_kept=80)
    pages = [visitors.new(person(name), "/tables/") for name in NAMES[:4]]
    checked(pages[0], "open-tables")
    pages[0].locator(".faces a").first.click()
    checked(pages[0], "player")
    pages[0].go_back()
    for page in pages:
        loaded(page.locator("form[action$='find/']").get_by_label("Game")).select_option("storiez")
        button(page, "Find me a game").click()
        page.wait_for_url("**/t/*/")
        snap(page, "found")
        assert layout_faults(page) == []
    expect(pages[0].locator("#invite")).to_have_count(0)
    assert Game.objects.get(kind_slug="storiez").is_running
