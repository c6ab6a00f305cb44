"""What an update, a reload or a bad connection must not take away."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from lobby.games.models import Draft
from tests.support.browser import button, chat, open_drawer, press, snap, up_to_date
from tests.support.playing import STORY, choose
from tests.support.processes import wait_until
from tests.support.tables import Party


def test_a_story_being_typed_survives_chat_moves_and_a_reload(visitors):
    party = Party(slow=True)
    ana, ben, *_ = pages = visitors.at(party)
    card = party.state.hands[0][2]
    choose(ana, "hand", card)
    ana.get_by_text("Write it first").click()
    story = ana.get_by_label("A true story")
    story.fill(STORY)
    story.press("Control+Home")

    chat(ben, "Is anyone there?")
    expect(ana.locator("#peek")).to_contain_text("Is anyone there?")
    choose(ben, "hand", party.state.hands[1][0])
    press(ben, "Be the storyteller")
    up_to_date(pages, party.game)
    ana.keyboard.type("Well. ")
    expect(story).to_have_value(f"Well. {STORY}")
    expect(ana.locator(f"#hand-card-{card} input")).to_be_checked()
    expect(ben.get_by_label("Message")).to_have_value("")

    ana.reload()
    expect(story).to_have_value(f"Well. {STORY}")
    wait_until(lambda: Draft.objects.filter(body=f"Well. {STORY}").exists())
    other_device = visitors.new(party.users[0], party.url)
    expect(other_device.get_by_label("A true story")).to_have_value(f"Well. {STORY}")
    snap(ana, "slow-factum-preparing")


def test_a_page_that_was_offline_says_so_and_catches_up_by_itself(visitors):
    party = Party()
    pages = visitors.at(party)
    # The socket's first board has no token, and would hide the notice if it came later.
    expect(pages[3].locator("#board [name=csrfmiddlewaretoken]")).to_have_count(0)
    pages[3].context.set_offline(True)
    expect(pages[3].get_by_text("You are offline")).to_be_visible()
    snap(pages[3], "offline")
    party.play_to("choose")  # in this process, so the server pushes none of it
    pages[3].context.set_offline(False)
    version = str(party.game.version_for(3))
    expect(pages[3].locator("#board")).to_have_attribute("data-version", version)
    expect(pages[3].get_by_text("You are offline")).to_be_hidden()


def test_a_page_outlives_a_restart_and_sends_what_could_not_be_sent(visitors, site):
    party = Party()
    page = visitors.new(party.users[0], party.url)
    site.stop()
    expect(page.get_by_text("You are offline")).to_be_visible()
    open_drawer(page, "chat").get_by_label("Message").fill("Still here")
    button(page, "Send").click()
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator("#sending")).to_be_visible()
    site.start()
    expect(page.get_by_text("You are offline")).to_be_hidden()
    expect(page.locator("#chat-log")).to_have_text("Ana Still here")
    expect(page.get_by_label("Message")).to_have_value("")


def test_the_recall_timer_shows_90_seconds_on_a_clock_that_is_five_minutes_fast(visitors):
    party = Party("storiez", 2).play_to("ready")
    challenger = party.awaited[0]
    page = visitors.new(party.users[challenger])
    page.add_init_script("const now = Date.now; Date.now = () => now() + 300000")
    page.goto(party.url)
    press(page, "Start the timer")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"^1:(30|2\d|1\d)$"))


def test_a_double_tap_on_next_covers_one_card(visitors):
    party = Party("storiez", 5, slow=True)
    party.play_until(lambda state: len(state.round.pile) == 3 and state.round.stage == "turn")
    page = visitors.new(party.users[4])
    page.clock.install()
    page.goto(party.url)
    # On a busy machine the taps could be seconds apart by a running clock.
    page.clock.pause_at(timezone.now() + timedelta(seconds=10))
    button(page, "Next").click()
    page.clock.run_for(40)
    page.mouse.down()
    page.mouse.up()
    page.clock.resume()
    expect(page.locator(".subject figcaption")).to_contain_text("Card 2 of 3")
    chat(page, "A message, to be sure that both taps have been answered")
    assert party.state.round.seen[4] == 1


def test_a_teller_is_warned_and_takes_more_time_with_one_press(visitors):
    party = Party().play_to("tell")
    page = visitors.new(party.users[party.awaited[0]], party.url)
    expect(button(page, "More time")).to_be_hidden()
    party.game.timers.update(due_at=timezone.now() + timedelta(seconds=29))
    page.reload()
    expect(page.locator("#status")).to_contain_text("Time is running out")
    snap(page, "short-of-time")
    press(page, "More time")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"^(5:00|4:\d\d)$"))


def test_after_telling_the_page_shows_the_story_and_not_an_empty_form(visitors):
    party = Party().play_to("tell")
    page = visitors.new(party.users[party.awaited[0]], party.url)
    page.get_by_label("A true story").fill(STORY)
    press(page, "Done")
    expect(page.locator("#situation")).to_be_in_viewport()
    expect(page.get_by_label("A true story")).to_be_hidden()
