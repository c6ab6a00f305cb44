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
from ..transaction.locked_table import LockedTable

# A player whose own move made it their turn again is looking at the page, or typing.
GRACE_AFTER_OWN_MOVE = timedelta(minutes=30)


@dataclass(frozen=True)
class SeatChange:
    seat: Seat
    fields: set[str]


def queue_for(table: LockedTable, changes: Sequence[SeatChange]) -> None:
    notices = list(table_notices(table))
    if not table.game.is_live and table.game.is_running:
        notices += [notice for change in changes for notice in seat_notices(table, change)]
    queue(notices)


def table_notices(table: LockedTable) -> Iterator[Notice]:
    game, before = table.game, table.state_before
    key = str(game.move_count)
    if table.fell_asleep and not game.practice:
        yield from for_players(table, "asleep", key, epoch=game.epoch, **cause_of(table))
    elif before is None and game.is_live and table.started_by_itself:  # no time for a grace
        for started in for_players(table, "started", key, epoch=game.epoch):
            started.ready_at = started.send_after = table.now
            yield started
    elif before is None and not game.is_live:
        yield from for_players(table, "started", key, epoch=game.epoch)
    elif game.is_finished and not (before and before.over):
        # A live game that no one won has come apart, and its players may not be there to see why.
        if not game.is_live or not (table.state.winners or game.practice):
            yield from for_players(table, "ended", key, epoch=game.epoch)
        if not game.is_live:
            yield from (notice(table, s, "answer", "ended") for s in table.askers if s.user_id)


def cause_of(table: LockedTable) -> dict[str, object]:
    """What has just changed the table, for a notice's data: an announcement, or a deadline."""
    if not table.announced:
        return {"missed": table.deadline_passed}
    said = table.game.messages.filter(event=table.announced[0], sent_at__gte=table.now)
    return {"announcement": said.order_by("pk").values_list("pk", flat=True).last()}


def for_players(table: LockedTable, kind: str, key: str, **data: object) -> Iterator[Notice]:
    """A notice for each player but the one whose action did it."""
    for seat in table.seats:
        if seat.user_id and not seat.is_gone and not is_actor(table, seat):
            yield notice(table, seat, kind, key, **data)


def seat_notices(table: LockedTable, change: SeatChange) -> Iterator[Notice]:
    seat = change.seat
    if not seat.user_id:
        return
    if "presence" in change.fields and seat.is_away and table.deadline_passed:
        yield notice(table, seat, "away", str(table.game.move_count))
    if "wait_key" in change.fields and is_awaited(seat):
        turn = turn_notice(seat, table.now)
        if is_actor(table, seat):
            typing = grace_after_own_move(table.game.period)
            turn.ready_at = turn.send_after = max(turn.ready_at, table.now + typing)
        yield turn
        yield from reminder_after(turn, seat, table.timers.get(seat.timer_key))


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


def remind_of_new_deadline(table: LockedTable) -> None:
    """Give an extended deadline its own reminder. One that has yet to go follows it by itself."""
    reminders = [
        reminder
        for seat in filter(is_awaited, table.seats)
        for reminder in reminder_after(
            turn_notice(seat, table.now), seat, table.timers.get(seat.timer_key)
        )
    ]
    allow_again(reminders, status__in=[Notice.Status.SENT, Notice.Status.FAILED])
    queue(reminders)


def tell_of_rematch(table: LockedTable, rematch: Game) -> None:
    """Invite a finished table's players to the new one that its actor has set up."""
    by = table.actor and table.actor.user_id
    if not table.game.is_live:
        queue(list(for_players(table, "rematch", str(rematch.pk), rematch=rematch.pk, by=by)))


def tell_removed(table: LockedTable, seat: Seat) -> None:
    """Tell a player that the host has removed them, or a latecomer that they are declined."""
    if seat.asking:
        tell_latecomer(table, seat)
    elif seat.user_id and not table.game.is_live:
        queue([notice(table, seat, "removed", "")])


def tell_latecomer(table: LockedTable, seat: Seat) -> None:
    """Tell someone who asked for a seat what has come of it: admitted, declined, or too late."""
    if seat.user_id and not table.game.is_live:
        queue([notice(table, seat, "answer", str(table.game.revision))])


def grace_after_own_move(period: timedelta | None) -> timedelta:
    return min(GRACE_AFTER_OWN_MOVE, (period or timedelta.max) / 4)


def is_actor(table: LockedTable, seat: Seat) -> bool:
    return table.actor is not None and table.actor.seat == seat


def notice(table: LockedTable, seat: Seat, kind: str, key: str, **data: object) -> Notice:
    return notice_after_grace(seat, table.now, kind, key, **data)


def notice_after_grace(seat: Seat, now: datetime, kind: str, key: str, **data: object) -> Notice:
    return notice_at(seat, now + timedelta(seconds=settings.TURN_MAIL_GRACE), kind, key, **data)


def notice_at(seat: Seat, at: datetime, kind: str, key: str, **data: object) -> Notice:
    assert seat.user_id is not None
    return notice_for(seat.user_id, kind, f"{seat.pk}:{key}", at, seat=seat.pk, **data)
