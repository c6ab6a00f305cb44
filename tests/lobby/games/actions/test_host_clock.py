"""What the host can do to the clocks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from config.jobs.housekeeping import clean_up
from lobby.engine.values import IllegalMove, Pace
from lobby.games.actions import host_clock
from lobby.games.models import Text
from tests.support.slow import deadline, forget_mail, june, mailed
from tests.support.smtp import text_of
from tests.support.tables import Party, words

pytestmark = pytest.mark.usefixtures("decks", "clock")


@pytest.mark.slow
def test_three_pauses_with_five_hours_left_leave_five_hours_which_do_run_out(clock):
    party = Party(slow=True)
    clock.run(hours=43)
    for _ in range(3):
        party.post(0, "pause")
        clock.run(hours=26)
        party.post(0, "resume")
        assert deadline(party) - timezone.now() == timedelta(hours=5)
    clock.run(hours=4, minutes=59)
    assert party.state.call.seat is None
    clock.run(minutes=1)
    assert party.state.call.seat is not None


@pytest.mark.slow
def test_a_paused_table_is_silent_and_resuming_mails_the_new_deadline(clock, smtp):
    party = Party("storiez", 2, slow=True)
    forget_mail(clock, smtp)
    party.do(0, host_clock.pause)
    party.play_until(lambda state: state.round.active == 1)
    clock.run(days=3)
    assert smtp.mails == []
    party.do(0, host_clock.resume)
    clock.run(hours=1)
    assert mailed(smtp, party) == mailed(smtp, party, "8 June, 12:31") == [1]


@pytest.mark.slow
def test_a_pause_whose_host_never_returns_ends_after_thirty_days(clock, smtp):
    party = Party("storiez", 3, slow=True)
    party.do(0, host_clock.pause)
    clock.run(days=29, hours=23)
    assert party.game.paused
    clock.run(hours=2)
    assert not party.game.paused
    assert mailed(smtp, party, "Make your move") == [0]
    clock.run(days=2)
    assert party.awaited == [1]


def test_extending_adds_one_period_once_for_a_double_click():
    party = Party(slow=True)
    for _ in range(2):
        party.post(0, "extend", key="v1")
    assert deadline(party) == june(7, 12)


@pytest.mark.parametrize(
    ("action", "arguments"),
    [(host_clock.pause, ()), (host_clock.extend, ()), (host_clock.change_pace, (Pace.LIVE, None))],
)
def test_only_the_host_steers_the_clocks(action, arguments):
    party = Party(slow=True)
    with pytest.raises(IllegalMove, match="not_host"):
        party.do(1, action, *arguments)
    assert deadline(party) == june(5, 12)
    party.do(0, action, *arguments)
    assert not party.game.timers.filter(due_at=june(5, 12)).exists()


@pytest.mark.slow
def test_a_live_game_made_correspondence_keeps_its_state_and_mails_only_those_awaited(clock, smtp):
    party = Party(players=6)
    party.play_until(lambda state: len(state.history) == 2 and state.stage == "add")
    before = party.state
    clock.run(minutes=4)
    party.post(0, "pace", pace="correspondence", minutes=5, hours=24)
    assert party.state == before.but(pace=Pace.CORRESPONDENCE)
    assert any(before.scores)
    assert deadline(party) == june(4, 12, 4)
    clock.run(hours=1)
    assert mailed(smtp, party) == mailed(smtp, party, "Add a card") == party.awaited


def test_a_slow_game_made_live_sends_none_of_the_mail_that_was_queued(clock, smtp):
    party = Party(slow=True)
    party.do(0, host_clock.change_pace, Pace.LIVE, None)
    clock.run(days=3)
    assert not party.game.timers.exists()
    assert [mail for mail in smtp.mails if "Make your move" in text_of(mail)] == []


@pytest.mark.slow
def test_a_game_with_week_long_periods_is_whole_after_six_idle_days_and_every_clean_up(clock):
    party = Party(slow=True, period=timedelta(days=7), options={"target": 5}).play_to("guess")
    before, seat = party.state, party.awaited[0]
    party.client(seat)
    for _ in range(6):
        clock.run(days=1)
        clean_up()
    assert party.state == before
    assert deadline(party) == june(10, 12)
    assert Text.objects.get(pk=before.turn.story).body in words(party.get(seat))
    assert party.play_out().state.winners
