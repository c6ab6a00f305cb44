"""Two people and one browser, and the pages that say what an action costs or where to go on."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from playwright.sync_api import expect

from lobby.games.actions import host_clock
from lobby.games.models import Draft
from tests.support.browser import PASSWORD, button, headline, open_drawer, press, snap
from tests.support.entrance import invitation_of
from tests.support.processes import wait_until
from tests.support.tables import Party, person


@pytest.mark.parametrize("tabs_can_talk", [True, False])
def test_a_tab_stops_when_someone_else_signs_in_on_its_browser(visitors, tabs_can_talk):
    ana, ben = person("Ana"), person("Ben")
    # The site does not know the quick hasher that the tests use.
    ben.password = make_password(PASSWORD, hasher=PBKDF2PasswordHasher())
    ben.save()
    party = Party(players=[ana, ben, person(), person()], slow=True)
    first = visitors.new(ana)
    if not tabs_can_talk:
        first.context.add_init_script("delete window.BroadcastChannel")
    first.goto(party.url)
    first.get_by_text("Write it first").click()
    first.get_by_label("A true story").fill("Ana’s secret")
    wait_until(Draft.objects.exists)

    second = first.context.new_page()
    if tabs_can_talk:
        second.goto("/accounts/settings/")
        button(second, "Sign out").click()
        expect(second.get_by_role("link", name="Sign up").first).to_be_visible()
        second.goto(f"/accounts/login/?next={party.url}")
        second.get_by_label("Email").fill(ben.email)
        second.get_by_label("Password").fill(PASSWORD)
        second.locator("main button.primary").click()
        expect(headline(second)).to_be_visible()
    else:  # and nothing tells the first tab's socket either
        visitors.sign_in(second, ben)
        second.goto(party.url)
        first.get_by_label("A true story").fill("Ana’s secret, and more")
    expect(first.locator("#other-user")).to_contain_text("It was opened for Ana")
    expect(first.get_by_label("A true story")).to_be_hidden()
    snap(first, "other-user")
    second.reload()
    expect(second.get_by_label("A true story")).to_have_value("")
    assert not Draft.objects.filter(seat__user=ben).exists()


def test_a_second_guest_on_a_tablet_is_asked_who_they_are(visitors):
    first, second = Party(start=False), Party(start=False)
    page = visitors.new()
    for party, name in ((first, "Gran"), (second, "Sam")):
        page.goto(invitation_of(party))
        page.get_by_label("Your name").fill(name)
        with page.expect_navigation():
            button(page, "Take a seat").click()
    snap(page, "someone-else")
    button(page, "Yes, I am someone else").click()
    expect(page.locator("#players")).to_contain_text("Sam you")
    assert first.table.names[-1] == "Gran"
    page.goto(first.url)
    snap(page, "no-seat")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_the_host_of_four_replaces_one_player_and_fills_the_seat_of_another(visitors):
    party = Party()
    ana, ben, cleo, dev = visitors.at(party)
    open_drawer(ana, "menu").get_by_role("link", name="Options").click()
    ana.locator("summary", has_text="Ben").click()
    ana.get_by_text("Remove from the table").first.click()
    expect(ana.locator(".consequences:visible")).to_contain_text("the game ends with no winner")
    snap(ana, "removing")
    ana.locator("button:visible", has_text="Give the seat to a bot").click()
    expect(ben.get_by_role("heading", name="The host has removed you")).to_be_visible()
    snap(ben, "removed")
    expect(dev.locator("#players")).to_contain_text("Bramble (bot)")

    cleo.goto("/accounts/delete/")
    snap(cleo, "deleting")
    cleo.get_by_label("I understand").check()
    button(cleo, "Delete my account").click()
    expect(headline(dev)).to_have_text("The table is asleep")
    snap(ana, "vacant-seat")
    press(ana, "Give it to a bot")
    expect(headline(dev)).to_have_text("Who has a story?")


def test_a_rematch_asks_the_others(visitors):
    party = Party("storiez", 2)
    party.do(0, host_clock.finish)
    ana, ben = visitors.at(party)
    button(ben, "Play again").click()
    expect(headline(ben)).to_have_text("Waiting for 1 more player")
    expect(ana.locator("#rematch")).to_be_visible()
    snap(ana, "rematch")
    button(ana, "Go to the rematch").click()
    press(ana, "Start the game")
    expect(ben.locator("#theme")).to_be_visible()


def test_the_news_stays_until_it_is_put_away(visitors):
    party = Party(players=5, slow=True)
    party.post(4, "away")
    party.play_until(lambda state: len(state.history) == 2)
    page = visitors.new(party.users[4], party.url)
    page.reload()
    button(page, "On to the table").click()
    expect(page.locator("#news")).to_have_count(0)
    wait_until(lambda: party.seat(4).chapters_seen == 2)
