from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from lobby.games.actions import player
from lobby.games.deadlines import outage
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game
from tests.support.slow import deadline, june
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")


def test_a_deadline_passes_at_its_moment_and_once(clock):
    party = Party("storiez", 3, slow=True)
    clock.jump(days=2, seconds=-1)
    sweep()
    assert party.awaited == [0]
    clock.jump(seconds=1)
    sweep()
    sweep()
    assert party.awaited == [1]
    assert deadline(party) == june(7, 12)


def test_a_recall_gets_back_the_time_that_the_server_was_down(clock):
    party = Party("storiez", 3).play_to("recall")
    clock.run(seconds=30)
    clock.outage(minutes=10)
    sweep()
    assert party.game.timers.get().due_at - timezone.now() == timedelta(seconds=60)
    clock.run(seconds=59)
    assert party.state.round.stage == "recall"
    clock.run(seconds=1)
    assert party.state.round.stage != "recall"


def test_two_days_with_no_sweep_cost_no_one_a_turn(clock):
    party = Party("storiez", 3, slow=True, period=timedelta(hours=4))
    before = party.state
    clock.outage(days=2)
    clock.run(hours=3)
    assert party.state == before
    assert deadline(party) == june(5, 16)


def test_a_move_that_comes_before_the_first_sweep_is_in_time_and_nothing_is_given_twice(clock):
    party = Party(slow=True, period=timedelta(hours=4)).play_to("add")
    clock.outage(days=2)
    party.step()
    sweep()
    assert len(party.state.turn.added) == 1
    assert deadline(party) == june(5, 16)


def test_a_gap_of_under_half_a_minute_is_no_outage(clock):
    party = Party()
    clock.outage(seconds=29)
    sweep()
    assert deadline(party) == june(3, 12, 5)


def test_an_afternoons_outage_is_not_made_good_with_the_night(clock):
    party = Party(slow=True, period=timedelta(hours=8))
    clock.outage(hours=10)
    sweep()
    assert deadline(party) == june(4, 10)


def test_an_outage_in_the_night_gives_back_just_its_length(clock):
    party = Party(slow=True, period=timedelta(hours=15))
    clock.run(hours=13)
    clock.outage(minutes=5)
    sweep()
    assert deadline(party) == june(4, 3, 5)


def test_a_game_that_throws_is_put_off_shown_to_the_admin_and_blocks_no_other(clock, caplog):
    broken, sound = Party(name="Broken"), Party(name="Sound")
    state = broken.game.state
    Game.objects.filter(pk=broken.id).update(state=state | {"stage": "a-secret"})
    clock.run(minutes=6)
    assert sound.state.call.seat is not None
    assert broken.game.put_off_until == june(3, 12, 10)
    assert caplog.text.count("is put off") == 1

    admin = client_of(person(is_staff=True, is_superuser=True))
    games = reverse("admin:games_game_changelist")
    listed = words(admin.get(games, {"sweep": "put-off"}))
    assert "Broken" in listed
    assert "Sound" not in listed
    page = words(admin.get(reverse("admin:games_game_change", args=[broken.id])))
    assert "ValidationError" in page
    assert "a-secret" not in page

    Game.objects.filter(pk=broken.id).update(state=state)
    admin.post(games, {"action": "try_again", "_selected_action": broken.id})
    sweep()
    assert broken.state.call.seat is not None
    assert "Broken" not in words(admin.get(games, {"sweep": "put-off"}))


def test_a_game_is_not_put_off_because_the_database_went_away(clock, monkeypatch):
    party = Party()
    clock.jump(minutes=6)
    with monkeypatch.context() as broken:
        broken.setattr("lobby.games.deadlines.sweep.submit", Mock(side_effect=OperationalError))
        with pytest.raises(OperationalError):
            sweep()
    sweep()
    assert party.state.call.seat is not None


def test_while_the_sweep_is_stopped_a_write_touches_its_own_game_alone(clock):
    party, other = Party(), Party()
    revision, version = other.game.revision, party.game.version_for(1)
    clock.outage(minutes=10)
    party.do(0, player.say, "Hello?")
    assert (deadline(party), deadline(other)) == (june(3, 12, 15), june(3, 12, 5))
    assert (other.game.revision, party.game.version_for(1)) == (revision, version + 1)

    clock.traveller.shift(timedelta(minutes=10))
    party.do(0, player.say, "Anyone?")
    late = Party()
    clock.traveller.shift(timedelta(minutes=1))
    sweep()
    sweep()
    assert {deadline(each) for each in (party, other, late)} == {june(3, 12, 26)}
    assert other.game.revision == revision + 1


def test_a_move_in_the_first_seconds_of_an_outage_forfeits_none_of_it(clock):
    party = Party()
    clock.outage(seconds=20)
    party.do(0, player.say, "Hello?")
    clock.traveller.shift(timedelta(seconds=40))
    sweep()
    assert deadline(party) == june(3, 12, 6)


def test_every_game_is_given_its_time_when_they_are_many(clock, monkeypatch):
    monkeypatch.setattr(outage, "GAMES_AT_ONCE", 2)
    parties = [Party("storiez", 2) for _ in range(3)]
    clock.outage(minutes=10)
    sweep()
    assert {deadline(party) for party in parties} == {june(3, 12, 15)}


@pytest.mark.parametrize("stop", [timedelta(seconds=40), timedelta(hours=3)])
def test_a_clock_put_forward_and_back_takes_no_time_away(clock, stop):
    old = Party()
    clock.outage(hours=2)
    sweep()
    clock.traveller.shift(timedelta(hours=-2))
    sweep()
    new = Party()
    before = deadline(old), deadline(new)
    assert before == (june(3, 14, 5), june(3, 12, 5))
    clock.outage(seconds=stop.total_seconds())
    sweep()
    assert (deadline(old), deadline(new)) == (before[0] + stop, before[1] + stop)


@pytest.mark.parametrize(("slow", "seconds"), [(False, 20), (True, 0)])
def test_the_next_clock_of_a_live_table_allows_for_the_reveal(clock, slow, seconds):
    party = Party(slow=slow).play_until(lambda state: state.history)
    left = party.game.timers.get().due_at - timezone.now()
    assert left == party.game.period + timedelta(seconds=seconds)
    party.step()
    assert party.game.timers.get().due_at - timezone.now() == party.game.period
