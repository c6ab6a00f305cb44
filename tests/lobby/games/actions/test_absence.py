"""Players who vanish, go away and come back, on the site's clocks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.holidays import set_holiday
from accounts.models import User
from factum.rules.moves import Claim
from lobby.games.actions import host_seats, player
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game
from lobby.tables.actions import gathering, latecomers
from tests.support.slow import deadline, forget_mail, june, mailed, run_to
from tests.support.smtp import text_of
from tests.support.tables import Party, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")

STAGES = [
    *(
        ("factum", s, True)
        for s in ("volunteer", "tell", "judge", "choose", "add", "guess", "ballot")
    ),
    *(("storiez", stage, True) for stage in ("theme", "turn", "passage", "lists")),
    *(("storiez", stage, False) for stage in ("ready", "recall")),
]


def pass_next_deadline(clock, party):
    clock.set(party.game.timers.exclude(due_at=None).earliest("due_at").due_at)
    sweep()


@pytest.mark.parametrize("is_host", [False, True])
@pytest.mark.parametrize(("kind", "stage", "slow"), STAGES)
def test_play_goes_on_when_the_awaited_player_vanishes(clock, kind, stage, slow, is_host):
    party = Party(kind, 5 if kind == "factum" else 3, slow=slow).play_to(stage)
    vanished = party.awaited[0]
    host = vanished if is_host else (vanished + 1) % len(party.users)
    if host:
        party.do(0, host_seats.hand_on, party.seat(host).pk)
    chapters = len(party.state.history)
    for _ in range(200):
        if len(party.state.history) > chapters:
            return
        if others := [seat for seat in party.awaited if seat != vanished]:
            party.step(party.rng.choice(others))
            clock.jump(seconds=5)
            sweep()
        else:
            pass_next_deadline(clock, party)
    pytest.fail("The table hangs.")


@pytest.mark.slow
def test_a_host_who_misses_twice_is_told_that_they_are_away_and_has_a_stand_in(clock, smtp):
    party = Party("storiez", 3, slow=True)
    for misses in range(2):
        while party.awaited != [0]:
            party.step(next(seat for seat in party.awaited if seat))
        assert party.game.host == party.users[0], misses
        clock.run_out(party.game)
    clock.run(hours=1)
    assert mailed(smtp, party, "marked away") == [0]
    assert (party.game.host, party.game.stand_in) == (party.users[0], party.users[1])
    assert "I am back" in words(party.get(0))
    party.post(0, "back")
    assert party.state.roster.is_present(0)
    assert (party.game.host, party.game.stand_in) == (party.users[0], None)


@pytest.mark.parametrize("leaving", ["away", "resign"])
def test_the_next_present_player_takes_over_when_the_host_leaves(leaving):
    party = Party(players=6, slow=True)
    party.post(1, "away")
    party.post(0, leaving)
    assert party.game.acting_host_id == party.users[2].pk
    assert party.game.host == party.users[0 if leaving == "away" else 2]


@pytest.mark.slow
def test_a_player_who_claims_and_never_tells_does_not_keep_the_others_from_playing(clock):
    party = Party(players=5, slow=True)
    while len(party.state.history) < 3:
        state = party.state
        if "claim" in party.view(1).offers:
            party.play(1, Claim(state.step, state.hands[1][0]))
        if others := [seat for seat in party.awaited if seat != 1]:
            party.step(others[0])
        else:
            pass_next_deadline(clock, party)
        assert state.attempt <= 6
    assert 1 not in [turn.storyteller for turn in party.state.history]


@pytest.mark.slow
def test_a_table_asleep_in_mid_turn_mails_once_and_wakes_with_the_time_that_was_left(clock, smtp):
    party = Party(slow=True).play_to("add")
    awaited, turn = party.awaited, party.state.turn
    sleeper = turn.guessers[0]
    forget_mail(clock, smtp)
    left = deadline(party) - timezone.now()
    party.post(sleeper, "away")
    clock.run(days=20)
    others = [seat for seat in range(4) if seat != sleeper]
    assert mailed(smtp, party) == mailed(smtp, party, "clocks have stopped") == others

    smtp.mails.clear()
    party.post(sleeper, "back")
    assert deadline(party) - timezone.now() == left
    clock.run(hours=1)
    assert mailed(smtp, party) == awaited
    assert party.play_to("guess").state.turn.story == turn.story


@pytest.mark.slow
def test_a_table_that_everyone_leaves_sleeps_and_after_thirty_days_ends_with_no_winner(clock, smtp):
    party = Party(slow=True).play_until(lambda state: state.history)
    while not party.game.asleep:
        pass_next_deadline(clock, party)
    clock.run(days=29, hours=23)
    assert party.game.is_running
    clock.run(hours=2)
    assert party.state.winners == ()
    assert mailed(smtp, party, "no winner") == [0, 1, 2, 3]
    assert "Tale-" in words(party.get(0, "stories/"))


@pytest.mark.slow
def test_a_holiday_makes_me_away_at_all_my_tables_until_its_day_begins_in_my_zone(clock, smtp):
    users = [person(), person(time_zone="Asia/Tokyo"), person()]
    parties = [Party("storiez", users[:size], slow=True, period=timedelta(7)) for size in (2, 3)]
    forget_mail(clock, smtp)
    parties[0].client(1).post("/accounts/holiday/", {"back_on": "2030-06-06"})
    run_to(clock, june(5, 14, 59))
    assert [party.seat(1).is_away for party in parties] == [True, True]
    assert parties[0].game.asleep
    assert smtp.to(users[1]) == []
    clock.run(minutes=1)
    assert [party.seat(1).is_away for party in parties] == [False, False]
    assert not parties[0].game.asleep
    assert User.objects.get(pk=users[1].pk).holiday_ends_at is None


@pytest.mark.parametrize(
    ("back_on", "is_taken"),
    [("2030-06-04", True), ("2030-06-03", False), ("2031-06-04", False), ("soon", False)],
)
def test_a_holiday_ends_between_tomorrow_and_a_year_from_now(back_on, is_taken):
    party = Party(players=5, slow=True)
    party.client(1).post("/accounts/holiday/", {"back_on": back_on})
    assert party.seat(1).is_away == is_taken


def test_a_game_that_starts_in_my_holiday_does_not_wait_for_me_until_i_end_it():
    party = Party(players=5, slow=True, start=False)
    set_holiday(party.users[1], june(9, 0).date())
    party.post(0, "start")
    assert 1 not in party.awaited
    party.client(1).post("/accounts/holiday/end/")
    assert 1 in party.awaited


def test_a_latecomer_who_is_yet_to_come_in_can_begin_and_end_a_holiday():
    party = Party(slow=True).play_to("add")
    party.users.append(person())
    party.do(4, gathering.join)
    party.do(0, latecomers.admit, party.seat(4).pk)
    set_holiday(party.users[4], june(9, 0).date())
    set_holiday(party.users[4], None)
    assert not party.seat(4).on_holiday
    assert party.game.fault == ""


def test_a_broken_table_does_not_keep_a_holiday_from_the_others():
    broken = Party(players=5, slow=True)
    sound = Party(players=broken.users, slow=True)
    Game.objects.filter(pk=broken.id).update(state={"format": 1})
    assert sound.client(1).post("/accounts/holiday/", {"back_on": "2030-06-06"}).status_code == 302
    assert sound.seat(1).is_away
    assert broken.game.fault


@pytest.mark.slow
def test_someone_who_has_resigned_or_been_removed_hears_no_more(clock, smtp):
    party = Party(players=6, slow=True)
    party.do(1, player.resign)
    party.post(0, "remove", seat=party.seat(2).pk)
    clock.run(hours=1)
    party.post(0, "finish")
    clock.run(hours=1)
    assert set(mailed(smtp, party)) == {0, 2, 3, 4, 5}
    assert ["removed" in text_of(mail) for mail in smtp.to(party.users[2])] == [True]
