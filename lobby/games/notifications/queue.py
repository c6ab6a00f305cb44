"""Which notices a change at a table gives rise to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from lobby.notices import reach
from lobby.notices.models import Notice
from lobby.notices.queue import allow_again, notice_for, queue

from ..models import Game, Seat, Timer
from ..transaction.locked_table import Sitting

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
    key = str(game.move_count)
    if sitting.fell_asleep and not game.practice:
        yield from for_players(sitting, "asleep", key, epoch=game.epoch, **cause_of(sitting))
    elif before is None and not game.is_live:
        yield from for_players(sitting, "started", key, epoch=game.epoch)
    elif game.is_finished and not (before and before.over):
        # A live game that no one won has come apart, and its players may not be there to see why.
        if not game.is_live or not (sitting.state.winners or game.practice):
            yield from for_players(sitting, "ended", key, epoch=game.epoch)
        if not game.is_live:
            yield from (notice(sitting, s, "answer", "ended") for s in sitting.askers if s.user_id)


def cause_of(sitting: Sitting) -> dict[str, object]:
    """What has just changed the table, for a notice's data: an announcement, or a deadline."""
    if not sitting.announced:
        return {"missed": sitting.deadline_passed}
    said = sitting.game.messages.filter(event=sitting.announced[0], sent_at__gte=sitting.now)
    return {"announcement": said.order_by("pk").values_list("pk", flat=True).last()}


def for_players(sitting: Sitting, kind: str, key: str, **data: object) -> Iterator[Notice]:
    """A notice for each player but the one whose action did it."""
    for seat in sitting.seats:
        if seat.user_id and not seat.is_gone and not is_actor(sitting, seat):
            yield notice(sitting, seat, kind, key, **data)


def seat_notices(sitting: Sitting, change: SeatChange) -> Iterator[Notice]:
    seat = change.seat
    if not seat.user_id:
        return
    if "presence" in change.fields and seat.is_away and sitting.deadline_passed:
        yield notice(sitting, seat, "away", str(sitting.game.move_count))
    if "wait_key" in change.fields and is_awaited(seat):
        turn = turn_notice(seat, sitting.now)
        if is_actor(sitting, seat):
            typing = grace_after_own_move(sitting.game.period)
            turn.ready_at = turn.send_after = max(turn.ready_at, sitting.now + typing)
        yield turn
        yield from reminder_after(turn, seat, sitting.timers.get(seat.timer_key))


def is_awaited(seat: Seat) -> bool:
    """Whether there is a turn to tell this seat's player of."""
    game = seat.game
    slow = game.is_running and not game.is_live and not game.paused
    return bool(slow and seat.user_id and seat.wait_key)


def turn_notice(seat: Seat, now: datetime) -> Notice:
    return notice_after_grace(seat, now, "turn", seat.wait_key, wait=seat.wait_key)


def reminder_after(turn: Notice, seat: Seat, timer: Timer | None) -> Iterator[Notice]:
    if timer and timer.is_period and timer.due_at:
        # Keyed by the timer, so that there is one reminder a period at most.
        key = f"{seat.game.epoch}:{timer.key}"
        when = max(turn.ready_at, timer.due_at - timer.reminder_lead)
        yield notice_at(seat, when, "reminder", key, wait=seat.wait_key)


def tell_of_waiting_turns(user: User) -> None:
    """Queue the turns that a user could not be told of before. What they were told is not repeated.

    Call it when they may have become reachable: unmuted, confirmed, or with mail switched on.
    """
    seats = user.seats.filter(muted=False).exclude(wait_key="")
    notices = []
    for seat in filter(is_awaited, seats.select_related("game").defer("game__state")):
        turn = turn_notice(seat, timezone.now())
        timer = seat.game.timers.filter(key=seat.timer_key).first()
        notices += [turn, *reminder_after(turn, seat, timer)]
    # Read afresh, since a caller's copy may be from before its address was changed.
    if notices and not reach.why_no_mail(User.objects.get(pk=user.pk)):
        allow_again(notices, status=Notice.Status.FAILED, channel=Notice.Channel.MAIL)
    queue(notices)


def remind_of_new_deadline(sitting: Sitting) -> None:
    """Give an extended deadline its own reminder. One that has yet to go follows it by itself."""
    reminders = [
        reminder
        for seat in filter(is_awaited, sitting.seats)
        for reminder in reminder_after(
            turn_notice(seat, sitting.now), seat, sitting.timers.get(seat.timer_key)
        )
    ]
    allow_again(reminders, status__in=[Notice.Status.SENT, Notice.Status.FAILED])
    queue(reminders)


def tell_of_rematch(sitting: Sitting, rematch: Game) -> None:
    """Invite a finished table's players to the new one that its actor has set up."""
    by = sitting.actor and sitting.actor.user_id
    if not sitting.game.is_live:
        queue(list(for_players(sitting, "rematch", str(rematch.pk), rematch=rematch.pk, by=by)))


def tell_removed(sitting: Sitting, seat: Seat) -> None:
    """Tell a player that the host has removed them, or a latecomer that they are declined."""
    if seat.asking:
        tell_latecomer(sitting, seat)
    elif seat.user_id and not sitting.game.is_live:
        queue([notice(sitting, seat, "removed", "")])


def tell_latecomer(sitting: Sitting, seat: Seat) -> None:
    """Tell someone who asked for a seat what has come of it: admitted, declined, or too late."""
    if seat.user_id and not sitting.game.is_live:
        queue([notice(sitting, seat, "answer", str(sitting.game.revision))])


def grace_after_own_move(period: timedelta | None) -> timedelta:
    return min(GRACE_AFTER_OWN_MOVE, (period or timedelta.max) / 4)


def is_actor(sitting: Sitting, seat: Seat) -> bool:
    return sitting.actor is not None and sitting.actor.seat == seat


def notice(sitting: Sitting, seat: Seat, kind: str, key: str, **data: object) -> Notice:
    return notice_after_grace(seat, sitting.now, kind, key, **data)


def notice_after_grace(seat: Seat, now: datetime, kind: str, key: str, **data: object) -> Notice:
    return notice_at(seat, now + timedelta(seconds=settings.TURN_MAIL_GRACE), kind, key, **data)


def notice_at(seat: Seat, at: datetime, kind: str, key: str, **data: object) -> Notice:
    assert seat.user_id is not None
    return notice_for(seat.user_id, kind, f"{seat.pk}:{key}", at, seat=seat.pk, **data)
