"""Those whom a change affects are told of it, and why."""

import pytest

from accounts.personal_data import delete_account
from lobby.games.actions import host_clock, host_seats, player
from lobby.games.models import Game
from lobby.games.notifications import queue
from lobby.notices.models import Notice
from lobby.tables.actions import gathering, latecomers
from tests.support.slow import NO_NIGHTS, change, forget_mail, mailed
from tests.support.smtp import link_in, text_of
from tests.support.tables import Party, client_of, person

pytestmark = pytest.mark.usefixtures("decks", "clock")


@pytest.mark.parametrize("slow", [False, True])
def test_a_game_that_ends_with_no_winner_says_why_at_either_pace(clock, smtp, slow):
    party = Party(slow=slow)
    party.do(3, player.resign)
    clock.run(minutes=1)
    assert mailed(smtp, party) == mailed(smtp, party, "A player resigned, and too few") == [0, 1, 2]


def test_a_practice_that_is_given_up_mails_no_one(clock, smtp):
    party = Party(practice=True)
    party.do(3, player.resign)
    clock.run(minutes=1)
    assert (party.game.is_finished, smtp.mails) == (True, [])


@pytest.mark.parametrize(("slow", "told"), [(True, [4]), (False, [])])
def test_a_removed_player_of_a_slow_table_is_told_with_a_link_that_opens(clock, smtp, slow, told):
    party = Party(players=5, slow=slow)
    party.do(0, host_seats.remove, party.seat(4).pk)
    clock.run(minutes=1)
    assert mailed(smtp, party, "The host has removed you") == told
    for mail in smtp.to(party.users[4]):
        assert "Make your move" not in text_of(mail)
        assert party.client(4).get(link_in(mail)).status_code == 200


def test_someone_removed_while_a_table_gathers_is_told(clock, smtp):
    party = Party(slow=True, start=False)
    party.do(0, host_seats.remove, party.seat(2).pk)
    clock.run(minutes=1)
    assert mailed(smtp, party) == mailed(smtp, party, "The host has removed you") == [2]


@pytest.mark.parametrize("slow", [True, False])
@pytest.mark.parametrize(
    ("action", "saying"),
    [
        (latecomers.admit, "The host has admitted you"),
        (host_seats.remove, "the host has declined"),
        (lambda table, host, _seat: host_clock.finish(table, host), "the game ended before"),
    ],
)
def test_a_latecomer_at_a_slow_table_is_told_the_answer(clock, smtp, slow, action, saying):
    party = Party(slow=slow)
    party.users.append(latecomer := person("Lou"))
    party.do(4, gathering.join)
    clock.run(minutes=1)
    assert smtp.to(latecomer) == []
    party.do(0, action, party.seat(4).pk)
    clock.run(minutes=1)
    assert [saying in text_of(mail) for mail in smtp.to(latecomer)] == [True] * slow
    for mail in smtp.to(latecomer):
        assert client_of(latecomer).get(link_in(mail)).status_code == 200


def set_up_rematch(table, user):
    old = table.game
    table.require_viewer(user)
    old.rematch = Game.objects.create(
        kind_slug=old.kind_slug, host=user, pace=old.pace, max_seats=old.max_seats
    )
    table.mark_changed()
    queue.tell_of_rematch(table, old.rematch)


@pytest.mark.parametrize(
    ("slow", "status", "told"),
    [(True, "open", [0, 3]), (True, "cancelled", []), (False, "open", [])],
)
def test_a_rematch_invites_those_with_no_seat_at_it_while_it_gathers(
    clock, smtp, slow, status, told
):
    party = Party(slow=slow)
    change(party.users[3:], mail_mode="digest")
    party.do(0, host_clock.finish)
    forget_mail(clock, smtp)
    party.do(1, set_up_rematch)
    party.game.rematch.seats.create(user=party.users[2])
    Game.objects.filter(pk=party.game.rematch_id).update(status=status)
    clock.run(minutes=1)
    assert mailed(smtp, party) == mailed(smtp, party, "Ben has set up a rematch") == told
    assert all(link_in(mail).endswith(party.url) for mail in smtp.mails)


def test_a_table_that_falls_asleep_says_who_went_and_not_what_was_said_before_or_since(clock, smtp):
    party = Party(slow=True)
    party.do(0, host_clock.extend)
    party.do(0, player.go_away)
    clock.run(minutes=1)
    assert mailed(smtp, party, "Ana is away for now. Too few players are present") == [1, 2, 3]


def test_a_table_that_missed_deadlines_put_to_sleep_says_so(clock, smtp):
    party = Party("storiez", 2, slow=True)
    change(party.users, **NO_NIGHTS)
    party.do(0, host_clock.extend)
    while not party.game.asleep:
        clock.run_out(party.game)
    clock.run(minutes=1)
    assert mailed(smtp, party, "A player missed two deadlines, and is marked away. Too") == [0, 1]


def test_a_seat_left_empty_by_a_deleted_account_is_explained_with_no_name(clock, smtp):
    party = Party(slow=True)
    forget_mail(clock, smtp)
    delete_account(party.users[3])
    clock.run(minutes=1)
    assert mailed(smtp, party, "A player has left this site") == [0, 1, 2]
    assert mailed(smtp, party, "can give the empty seat") == [0, 1, 2]
    assert mailed(smtp, party, "Dev") == []


def test_an_asleep_notice_that_was_stored_with_no_cause_still_goes(clock, smtp):
    party = Party(slow=True)
    party.do(3, player.go_away)
    for notice in Notice.objects.filter(kind="asleep"):
        notice.data = {key: notice.data[key] for key in ("seat", "epoch")}
        notice.save()
    clock.run(minutes=1)
    assert mailed(smtp, party, "Too few players are present") == [0, 1, 2]
