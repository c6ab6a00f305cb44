"""Which notices a change at a table gives rise to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings

from lobby.notices.models import Notice
from lobby.notices.queue import notice_for, queue

from .models import Seat
from .sitting import Sitting

# A player whose own move made it their turn again is looking at the page, or typing.
GRACE_AFTER_OWN_MOVE = timedelta(minutes=30)


@dataclass(frozen=True)
class SeatChange:
    seat: Seat
    fields: set[str]


def queue_for(sitting: Sitting, changes: Sequence[SeatChange]) -> None:
    notices = list(table_notices(sitting))
    if not sitting.game.is_live and sitting.game.is_running:
        notices += [notice for change in changes for notice in seat_notices(sitting, change)]
    queue(notices)


def table_notices(sitting: Sitting) -> Iterator[Notice]:
    game, before = sitting.game, sitting.state_before
    if sitting.fell_asleep and not game.practice:
        kind = "asleep"
    elif before is None and not game.is_live:
        kind = "started"
    elif game.is_finished and not game.is_live and not before.over:
        kind = "ended"
    else:
        return
    for seat in sitting.seats:
        if seat.user_id and not seat.is_gone and not is_actor(sitting, seat):
            yield notice(sitting, seat, kind, str(game.move_count), epoch=game.epoch)


def seat_notices(sitting: Sitting, change: SeatChange) -> Iterator[Notice]:
    seat = change.seat
    if not seat.user_id:
        return
    if "presence" in change.fields and seat.is_away and sitting.deadline_passed:
        yield notice(sitting, seat, "away", str(sitting.game.move_count))
    if "wait_key" in change.fields and seat.wait_key and not sitting.game.paused:
        turn = notice(sitting, seat, "turn", seat.wait_key, wait=seat.wait_key)
        if is_actor(sitting, seat):
            typing = grace_after_own_move(sitting.game.period)
            turn.ready_at = turn.send_after = max(turn.ready_at, sitting.now + typing)
        yield turn
        if (timer := sitting.timers.get(seat.timer_key)) and timer.is_period and timer.due_at:
            # Keyed by the timer, so that there is one reminder a period at most.
            key = f"{sitting.game.epoch}:{timer.key}"
            reminder = notice(sitting, seat, "reminder", key, wait=seat.wait_key)
            when = max(turn.ready_at, timer.due_at - timer.reminder_lead)
            reminder.ready_at = reminder.send_after = when
            yield reminder


def grace_after_own_move(period: timedelta | None) -> timedelta:
    return min(GRACE_AFTER_OWN_MOVE, (period or timedelta.max) / 4)


def is_actor(sitting: Sitting, seat: Seat) -> bool:
    return sitting.actor is not None and sitting.actor.seat == seat


def notice(sitting: Sitting, seat: Seat, kind: str, key: str, **data: object) -> Notice:
    assert seat.user_id is not None
    at = sitting.now + timedelta(seconds=settings.TURN_MAIL_GRACE)
    return notice_for(seat.user_id, kind, f"{seat.pk}:{key}", at, seat=seat.pk, **data)
