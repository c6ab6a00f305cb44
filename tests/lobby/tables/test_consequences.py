"""A page says beforehand what an action will cost, and those affected are told why afterwards."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.holidays import set_holiday
from lobby.decks.models import Deck
from lobby.engine.log import replay
from lobby.games.actions import host_clock
from lobby.games.models import Game
from lobby.tables.actions import moderation
from tests.support.entrance import guest_at, invitation_of
from tests.support.slow import forget_mail, mailed
from tests.support.tables import Party, client_of, person, words

ENDS = "Too few players would be left, so the game ends with no winner."
SLEEPS = "The table falls asleep"


def options(party, seat=0):
    return party.get(seat, "options/")


def delete_account(party, seat):
    assert party.client(seat).post("/accounts/delete/", {"understood": "on"}).status_code == 302


def ban(party, seat):
    moderation.ban(party.users[seat])


def go_on_holiday(user):
    set_holiday(user, timezone.localdate() + timedelta(days=5))


@pytest.mark.parametrize(("players", "warned"), [(4, True), (5, False)])
def test_the_options_warn_only_of_what_would_really_happen(players, warned):
    page = words(options(Party(players=players)))
    for warning in (ENDS, SLEEPS, "Give the seat to a bot", "let a bot take my seat"):
        assert (warning in page) is warned


def test_finishing_names_who_would_win():
    party = Party().play_until(lambda state: state.history)
    best = [party.table.names[seat] for seat in party.state.leaders(party.state.scores)]
    assert f"The game ends, and is won by {', '.join(best)}." in words(options(party))


@pytest.mark.parametrize("action", ["remove", "resign", "away"])
def test_an_action_is_refused_if_it_has_come_to_cost_more_than_its_page_said(action):
    party = Party(players=5)
    agreed = options(party).context["resigning"].foreseen
    party.post(4, "resign")
    answer = party.post(0, action, seat=party.seat(1).pk, foreseen=agreed)
    assert "The table has changed" in words(answer)
    assert len(party.state.roster.present) == 4


@pytest.mark.parametrize(
    ("seat", "action", "why"),
    [(0, "remove", "The host removed a player, and too few"), (1, "resign", "A player resigned")],
)
def test_the_others_are_told_why_a_game_ended_with_no_winner(seat, action, why):
    party = Party()
    agreed = options(party, seat).context["resigning"].foreseen
    party.post(seat, action, seat=party.seat(1).pk, foreseen=agreed)
    assert why in words(party.get(2))


def test_a_table_that_slept_for_30_days_says_so(clock):
    party = Party()
    party.post(1, "away")
    assert "Away: Ben." in words(party.get(2))
    clock.run(days=30, seconds=1)
    assert "The table slept for 30 days" in words(party.get(2))


@pytest.mark.parametrize("kind", ["factum", "storiez"])
@pytest.mark.parametrize("newcomer", ["Bramble (bot)", "Gran"])
def test_a_removed_players_seat_can_go_to_a_bot_or_a_latecomer(kind, newcomer):
    party = Party(kind, players=4 if kind == "factum" else 2)
    party.step()
    guest_at(party)
    assert "Give the seat to Gran" in words(options(party))
    latecomer = party.table.askers[0].pk if newcomer == "Gran" else ""
    party.post(0, "replace", seat=party.seat(1).pk, latecomer=latecomer)
    table = party.table
    assert (table.game.is_running, table.game.asleep) == (True, False)
    assert table.seats[1].is_gone
    assert table.names[table.state.roster.present[-1]] == newcomer
    log = table.game.moves.values_list("entry", flat=True)
    assert replay(table.rules, log, table.game.seed) == table.state


def test_a_player_can_resign_and_leave_a_bot_in_their_place():
    party = Party(max_seats=4)
    party.post(1, "resign-for-a-bot")
    assert party.game.is_running
    assert party.state.roster.present == (0, 2, 3, 4)
    assert "No seat is waiting" in words(Party(players=5).post(1, "resign-for-a-bot"))


@pytest.mark.parametrize("leave", [delete_account, ban])
@pytest.mark.parametrize("choice", ["bot", "latecomer", "remove", "finish"])
def test_a_seat_that_a_game_needs_is_kept_for_the_host_to_fill(leave, choice):
    party = Party(max_seats=4)
    vacant = party.seat(1).pk
    assert "The game stops until its host gives the seat" in words(
        party.client(1).get("/accounts/delete/")
    )
    leave(party, 1)
    assert (party.game.is_running, party.game.asleep) == (True, True)
    assert "A seat is empty, and the game needs it filled" in words(party.get(2))
    assert "Give it to a bot" in words(party.get(0))
    if choice == "latecomer":
        guest_at(party)
        party.post(0, "admit", seat=party.table.askers[0].pk)
    else:
        party.post(0, "replace" if choice == "bot" else choice, seat=vacant)
    assert party.state.roster.is_gone(1)
    if choice in ("bot", "latecomer"):
        assert (party.game.is_running, party.game.asleep) == (True, False)
    else:
        assert "A player left this site, and too few were left" in words(party.get(2))


def test_a_host_who_deletes_their_account_leaves_the_choice_to_an_heir():
    party = Party()
    assert "Another player becomes the host" in words(party.client(0).get("/accounts/delete/"))
    delete_account(party, 0)
    assert party.game.host == party.users[1]
    assert "Give it to a bot" in words(party.get(1))


def test_deleting_an_account_names_each_table_and_asks_again_if_one_changes():
    large = Party(players=5, name="Fridays")
    Party(players=[large.users[1]], start=False, name="Alone")
    page = large.client(1).get("/accounts/delete/")
    assert "Fridays: The game goes on for the others." in words(page)
    assert "Alone: The table is cancelled." in words(page)
    large.post(4, "resign")
    fields = {"understood": "on", "foreseen": page.context["form"].foreseen}
    page = words(large.client(1).post("/accounts/delete/", fields))
    assert "Your tables have changed meanwhile" in page
    assert "Fridays: Too few players would be left" in page


def test_a_holiday_says_which_tables_would_sleep():
    small = Party(name="Four", slow=True)
    Party(players=[*small.users, person()], name="Five", slow=True)
    page = words(small.client(0).get("/accounts/holiday/"))
    assert f"Four: {SLEEPS}" in page
    assert "Five: The game goes on for the others. Another player stands in as host" in page


def test_a_host_on_holiday_has_a_stand_in_and_is_host_again_on_coming_back():
    party = Party(players=5, slow=True)
    go_on_holiday(party.users[0])
    assert (party.game.host, party.game.title) == (party.users[0], "Factum with Ana")
    assert "Ben stands in while the host is away" in words(party.get(2))
    assert party.post(1, "pause").status_code == 302
    for action, seat in (("remove", 0), ("rename", 0), ("hand-on", 2)):
        refusal = party.post(1, action, seat=party.seat(seat).pk, name="X")
        assert "You are standing in for the host" in words(refusal)

    assert "Coming back ends it" in words(party.get(0))
    party.post(0, "back")
    party.users[0].refresh_from_db()
    assert party.users[0].holiday_ends_at is None
    assert "Only the host can do that" in words(party.post(1, "resume"))
    assert party.post(0, "resume").status_code == 302


def test_a_stand_in_who_goes_away_has_one_too_and_inherits_from_a_host_who_resigns():
    party = Party(players=7)
    party.post(0, "away")
    party.post(1, "away")
    party.post(1, "back")
    assert party.game.stand_in == party.users[2]
    party.post(0, "resign")
    assert (party.game.host, party.game.stand_in) == (party.users[2], None)


def test_taking_a_seat_ends_a_holiday_and_the_page_says_so_first():
    party, traveller = Party(players=3, slow=True, start=False), person()
    go_on_holiday(traveller)
    client = client_of(traveller)
    assert "Taking a seat ends your holiday" in words(client.get(invitation_of(party)))
    assert "Your holiday has ended" in words(client.post(invitation_of(party), follow=True))
    party.post(0, "start")
    assert (party.game.is_running, party.game.asleep) == (True, False)


def test_the_host_is_warned_of_starting_a_table_asleep():
    party = Party(slow=True, start=False)
    go_on_holiday(party.users[2])
    assert "On holiday: Cleo. The table would sleep" in words(party.get(0))


def test_a_table_whose_deck_is_deleted_can_choose_another_and_start():
    deck = Deck.objects.get(game="factum")
    party = Party(start=False, deck=Deck.objects.create(game="factum", name="Ours"))
    party.game.deck.delete()
    assert "Choose another deck" in words(party.get(0))
    assert deck.name in words(party.get(0, "decks/"))
    assert party.post(1, "deck", deck=deck.pk).status_code == 409
    party.post(0, "deck", deck=deck.pk)
    party.post(0, "start")
    assert party.game.is_running


def test_a_cancelled_rematch_can_be_made_again_and_the_screen_follows():
    party = Party(screen_link="screen")
    party.do(0, host_clock.finish)
    first = party.post(0, "rematch").url
    party.client(0).post(f"{first}cancel/")
    assert "Play again" in words(party.get(1))
    second = party.post(0, "rematch").url
    assert second != first
    assert Game.objects.get(screen_link="screen").get_absolute_url() == second


def test_a_rematch_with_bots_alone_starts_at_once():
    party = Party("storiez", 1, start=False)
    party.post(0, "add-bot")
    party.post(0, "start")
    party.do(0, host_clock.finish)
    party.post(0, "rematch")
    assert party.game.rematch.is_running


def test_someone_who_is_late_for_a_rematch_asks_for_a_seat():
    party = Party("storiez", 3)
    party.do(0, host_clock.finish)
    new = party.post(0, "rematch").url
    party.post(1, "rematch")
    party.client(0).post(f"{new}start/")
    page = party.client(2).post(f"{party.url}rematch/", follow=True)
    assert "You have asked for a seat" in words(page)


def test_a_slow_tables_rematch_is_mailed_to_those_who_have_yet_to_answer(clock, smtp):
    party = Party("storiez", 3, slow=True)
    party.do(0, host_clock.finish)
    forget_mail(clock, smtp)
    party.post(1, "rematch")
    party.post(2, "rematch")
    clock.run(hours=1)
    assert mailed(smtp, party, "rematch") == [0]
