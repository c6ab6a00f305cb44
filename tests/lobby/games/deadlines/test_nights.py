from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from accounts.holidays import set_holiday
from accounts.nights import Nights
from factum.rules.moves import Guess, Vote
from factum.rules.state import Choice
from tests.support.slow import NO_NIGHTS, change, deadline, june, mailed, run_to
from tests.support.smtp import text_of
from tests.support.tables import Party, words

BERLIN, LOS_ANGELES = ZoneInfo("Europe/Berlin"), ZoneInfo("America/Los_Angeles")
HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("opens", "due", "in_berlin", "in_los_angeles"),
    [
        ((2031, 3, 29, 22), (2031, 3, 30, 8), "30 March, 10:00 CEST", "30 March, 01:00 PDT"),
        ((2030, 10, 26, 21), (2030, 10, 27, 9), "27 October, 10:00 CET", "27 October, 02:00 PDT"),
    ],
)
@pytest.mark.slow
def test_eight_hours_from_23_00_on_the_night_the_clocks_change_leave_each_waking_time(
    decks, clock, smtp, opens, due, in_berlin, in_los_angeles
):
    opens, due = datetime(*opens, tzinfo=UTC), datetime(*due, tzinfo=UTC)
    assert opens.astimezone(BERLIN).hour == 23
    clock.set(opens)
    party = Party(slow=True, period=8 * HOUR, start=False)
    change(party.users[:2], time_zone=BERLIN.key)
    change(party.users[2:], time_zone=LOS_ANGELES.key)
    party.post(0, "start")
    assert deadline(party) == due

    run_to(clock, due - 2 * HOUR - timedelta(seconds=1))
    assert set(mailed(smtp, party)) == {2, 3}
    clock.run(seconds=1)
    for seat, when in ((1, in_berlin), (2, in_los_angeles)):
        assert when in text_of(smtp.to(party.users[seat])[0])
        assert when in words(party.get(seat))
    clock.run(minutes=119)
    assert len(smtp.to(party.users[1])) == 1  # the night's reminder shared the morning's mail


@pytest.mark.parametrize(
    ("opens", "hours", "due"),
    [
        (june(3, 12), 8, june(3, 20)),
        (june(3, 19), 8, june(4, 3)),  # three waking hours are enough
        (june(3, 20, 59), 8, june(4, 9)),  # told at 21:00: one hour tonight, one tomorrow
        (june(3, 23), 1, june(4, 9)),
        (june(3, 23), 24, june(4, 23)),
    ],
)
def test_a_deadline_moves_only_as_far_as_it_must(decks, clock, opens, hours, due):
    clock.set(opens)
    assert deadline(Party(slow=True, period=hours * HOUR)) == due


def test_nights_stretch_neither_a_live_period_nor_one_for_a_player_who_is_not_awaited(decks, clock):
    clock.set(june(3, 23))
    assert deadline(Party()) == june(3, 23, 5)
    party = Party("storiez", 2, slow=True, period=4 * HOUR, start=False)
    change(party.users[:1], **NO_NIGHTS)
    party.post(0, "start")
    assert deadline(party) == june(4, 3)


def test_a_team_that_splits_in_the_night_has_waking_time_to_settle_it(decks, clock):
    party = Party(players=6, slow=True, period=12 * HOUR).play_to("guess")
    (first, second), table = party.awaited, party.state.turn.table
    clock.set(june(3, 23))
    party.play(first, Guess("1", table[0].card))
    assert deadline(party) == june(4, 0)
    party.play(second, Guess("1", table[1].card))
    assert deadline(party) == june(4, 10)
    clock.set(june(4, 9, 50))
    party.play(second, Guess("1", table[2].card))
    assert deadline(party) == june(4, 10)


@pytest.mark.slow
def test_a_holiday_that_ends_at_midnight_does_not_cost_the_deadline_at_two(decks, clock, smtp):
    party = Party(players=6, slow=True, period=14 * HOUR).play_to("add")
    traveller = party.users[party.awaited[0]]
    set_holiday(traveller, june(4, 0).date())
    run_to(clock, june(4, 0))
    assert deadline(party) == june(4, 10)
    run_to(clock, june(4, 8))
    assert "Add a card" in text_of(smtp.to(traveller)[-1])


def test_a_ballots_deadline_does_not_tell_who_has_voted_ahead(decks, clock):
    deadlines = set()
    for votes_ahead in (False, True):
        clock.set(june(3, 12))
        party = Party(players=6, slow=True, period=4 * HOUR)
        party.play_until(lambda state: state.history and state.stage == "guess")
        voter = next(seat for seat in range(6) if "vote" in party.view(seat).offers)
        change([party.users[voter]], time_zone=LOS_ANGELES.key)
        if votes_ahead:
            party.play(voter, Vote(party.state.step, Choice.NEW))
        party.play_to("ballot")
        deadlines.add(deadline(party))
    assert deadlines == {june(3, 17)}


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"])
def test_waking_time_agrees_with_a_count_of_quarter_hours_across_changes_of_the_clocks(zone):
    chance, quarter = Random(zone), HOUR / 4
    changes = [(2030, 3, 30), (2030, 4, 6), (2030, 9, 7), (2030, 10, 5), (2030, 10, 26)]
    for _ in range(200):
        begin, end = chance.choice([(22, 8), (4, 12), (9, 17), (21, 5), (7, 7)])
        nights = Nights(ZoneInfo(zone), time(begin), time(end))
        start = datetime(*chance.choice(changes), tzinfo=UTC) + chance.randrange(140) * quarter
        needed = chance.randint(1, 100)
        moment, counted = start, 0
        while counted < needed:
            counted += not nights.is_quiet(moment)
            moment += quarter
        assert nights.after_waking_for(start, needed * quarter) == moment
        assert nights.waking_between(start, moment) == needed * quarter


@pytest.mark.parametrize("day", [(2030, 3, 30), (2030, 10, 26)])
def test_a_daily_hour_that_the_clocks_skip_or_repeat_comes_once(day):
    nights, moment, days = Nights(BERLIN, time(0), time(0)), datetime(*day, tzinfo=BERLIN), []
    for _ in range(3):
        moment = nights.next_daily(moment, time(2, 30))
        days.append((moment.astimezone(BERLIN).date() - datetime(*day, tzinfo=BERLIN).date()).days)
    assert days == [0, 1, 2]
