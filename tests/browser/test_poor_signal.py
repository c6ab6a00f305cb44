"""Joining, signing in, telling and recalling, also with 400 ms of latency, double taps and cuts."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from lobby.games.models import Game, Text
from lobby.notices.models import Notice
from tests.support.browser import PASSWORD, button, headline, snap
from tests.support.entrance import invitation_of
from tests.support.network import on_a_bad_network, on_both_networks
from tests.support.playing import STORY, play_to_the_end
from tests.support.processes import wait_until
from tests.support.tables import Party


def printed(site, pattern):
    """From a mail, which a site with no mail server prints."""
    return wait_until(lambda: re.search(pattern, site.output, re.MULTILINE))[0]


def expect_no_complaint(page):
    expect(page.locator("#sending")).to_be_hidden()
    expect(page.locator("#notice")).to_be_empty()


@on_both_networks
def test_a_guest_takes_a_seat_while_the_invitation_refreshes(visitors, network):
    party = Party(start=False)
    page = visitors.new(path=invitation_of(party))
    page.get_by_label("Your name").fill("Gran")
    network.cut()
    # The refresh leaves just after the press, with the session that the press is replacing.
    page.evaluate(
        """() => addEventListener("submit", () =>
            setTimeout(() => htmx.trigger("#seated", "refresh"), 200), { once: true })"""
    )
    network.tap(button(page, "Take a seat"))
    expect(page.locator("#players")).to_contain_text("Gran you")
    page.reload()
    expect(page.locator("#players")).to_contain_text("Gran you")
    assert party.table.names == ["Ana", "Ben", "Cleo", "Dev", "Gran"]


@on_both_networks
def test_signing_up_confirming_setting_up_a_table_and_signing_in_by_code(visitors, network, site):
    page = visitors.new(path="/accounts/signup/")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Email").fill("ana@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    network.tap(button(page, "Sign up"))
    expect(page.get_by_role("heading", name="My games")).to_be_visible()

    page.goto(printed(site, r"http\S+/confirm-email/\S+"))
    network.tap(page.locator("main button.primary"))
    expect(page.get_by_role("heading", name="My games")).to_be_visible()
    assert User.objects.get().email_is_confirmed

    page.goto("/new/factum/")
    network.tap(button(page, "Create the table"))
    expect(headline(page)).to_contain_text("Waiting for 3 more players")

    phone = visitors.new(path=f"/accounts/login/code/?next={Game.objects.get().get_absolute_url()}")
    phone.get_by_label("Email").fill("ana@example.org")
    network.tap(phone.locator("main button.primary"))
    phone.get_by_label("Code").fill(printed(site, r"^[A-Z0-9][A-Z0-9-]{5,}$"))
    network.cut(answers_only=True)
    network.tap(phone.locator("main button.primary"))
    expect(headline(phone)).to_contain_text("Waiting for 3 more players")
    assert Notice.objects.count() == 2


@on_both_networks
@pytest.mark.parametrize("answers_only", [False, True])
def test_a_story_that_is_sent_into_a_cut_is_told_once(visitors, network, answers_only):
    party = Party().play_to("tell")
    page = visitors.new(party.users[party.awaited[0]], party.url)
    page.get_by_label("A true story").fill(STORY)
    network.cut(answers_only)
    network.tap(button(page, "Done"))
    if network.is_bad:
        expect(page.locator("#sending")).to_be_visible()
        snap(page, "sending")
    expect(headline(page)).to_have_text("A judge is wanted")
    expect_no_complaint(page)
    expect(page.locator("#story-text")).to_have_value("")
    assert Text.objects.get(body=STORY).pk == party.state.turn.story


def recalling(visitors):
    party = Party("storiez", 2)
    while party.state.round.stage != "recall":
        seat, round = party.awaited[0], party.state.round
        offers = party.view(seat).offers
        wanted = "turn" if len(round.pile) < 3 and "turn" in offers else None
        move = wanted or next(m for m in ("announce", "write", "end", "start") if m in offers)
        party.post(seat, "move", move=move, step=offers[move])
    names = [party.table.cards[card].name for card in party.state.round.cards]
    return party, visitors.new(party.users[party.awaited[0]], party.url), names


@on_both_networks
def test_an_answer_that_is_sent_into_a_cut_is_not_taken_for_the_next_card(visitors, network):
    party, page, names = recalling(visitors)
    field = page.get_by_label("The next card")
    field.fill(names[0])
    network.cut(answers_only=True)
    network.tap(button(page, "Name it"))
    if network.is_bad:
        expect(page.locator("#sending")).to_be_visible()
        field.press("Enter")  # the player tries again
    expect(page.locator("#places")).to_contain_text(names[0])
    expect_no_complaint(page)
    expect(field).to_have_value("")
    field.fill(names[1])
    field.press("Enter")
    expect(page.locator("#places")).to_contain_text(names[1])
    assert party.state.round.named == party.state.round.cards[:2]


def test_an_answer_that_is_sent_offline_goes_once_when_the_phone_is_back(visitors):
    party, page, names = recalling(visitors)
    page.get_by_label("The next card").fill(names[0])
    page.context.set_offline(True)
    button(page, "Name it").click()
    expect(page.locator("#sending")).to_be_visible()
    page.wait_for_timeout(5000)
    page.context.set_offline(False)
    expect(page.locator("#places")).to_contain_text(names[0])
    expect_no_complaint(page)
    assert party.state.round.named == party.state.round.cards[:1]


@on_a_bad_network
@pytest.mark.parametrize(
    ("kind", "players", "options"), [("factum", 4, {"target": 5}), ("storiez", 2, {})]
)
def test_a_whole_game_on_a_bad_network(visitors, network, kind, players, options):
    party = Party(kind, players, options=options)
    pages = visitors.at(party)
    for page in pages:
        page.tap_with = network.tap

    def cut_now_and_then(state):
        if party.game.move_count % 20 == 7:
            network.cut(answers_only=party.game.move_count > 20)

    table = play_to_the_end(pages, party.id, until=cut_now_and_then)
    expect(headline(pages[table.state.winners[0]])).to_contain_text("win")
    for page in pages:
        expect_no_complaint(page)
