"""Keeps a row for each timer that the rules want running."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings

from accounts.nights import Nights
from lobby.engine import values
from lobby.engine.events import Abandon, LastTurn
from lobby.engine.log import Expired

from ..actions import bots
from ..consequences import hides_who_has_moved
from ..models import Timer
from ..transaction import queries
from ..transaction.locked_table import LockedTable
from . import bot_pauses

SLEEP = values.Timer("asleep", seconds=30 * 24 * 3600)
# Only the host can resume, and while the clocks stand a host who has vanished is never replaced.
PAUSE = values.Timer("paused", seconds=30 * 24 * 3600)
LAST_TURN = "last-turn"
WAKING_TIME_TO_MOVE = timedelta(hours=2)
REMINDER_AFTER = 0.8


def expire_one(table: LockedTable) -> bool:
    due = [(t.due_at, t.key) for t in table.timers.values() if t.due_at and t.due_at <= table.now]
    if not due:
        return False
    key = min(due)[1]
    table.timers.pop(key).delete()
    if key == SLEEP.key:
        table.apply_event(Abandon())
    elif key == PAUSE.key:
        end_pause(table)
    elif key == LAST_TURN:
        table.apply_event(LastTurn())
    elif (bot := bot_pauses.seat_of_timer(key)) is not None:
        bots.move(table, bot)
    elif any(timer.key == key for timer in table.rules.timers(table.state)):
        table.apply(Expired(key))
        table.deadline_passed = True
    if not table.new_moves:  # left by rules or bots that have since been changed
        table.mark_changed()
    return True


def end_pause(table: LockedTable) -> None:
    table.game.paused = False
    table.game.epoch += 1


def wanted_timers(table: LockedTable) -> list[values.Timer]:
    game = table.game
    timers = [t for t in table.rules.timers(table.state) if t.seconds or game.period]
    if LAST_TURN in table.timers and game.is_running and not table.state.last_turn:
        timers.append(values.Timer(LAST_TURN))
    if game.paused:
        timers.append(PAUSE)
    if game.asleep:
        timers.append(SLEEP)
    return [*timers, *bot_pauses.timers(table)]


def follow_state(table: LockedTable) -> None:
    game, timers = table.game, table.timers
    wanted = wanted_timers(table)
    queries.delete([timers.pop(key) for key in set(timers) - {timer.key for timer in wanted}])

    for key, seconds in ((timer.key, timer.seconds) for timer in wanted):
        if key not in timers:
            timers[key] = new_timer(table, key, seconds)
        timer = timers[key]
        should_run = not (timer.is_period and (game.paused or game.asleep))
        if should_run and not timer.due_at:
            run(table, timer)
        elif timer.due_at and not should_run:
            timer.left, timer.due_at = timer.due_at - table.now, None
        elif timer.pk and not make_time_for_newly_awaited(table, timer):
            continue
        if timer.pk:
            timer.save()
        else:
            queries.insert([timer])


def new_timer(table: LockedTable, key: str, seconds: int | None) -> Timer:
    length = table.game.period if seconds is None else timedelta(seconds=seconds)
    assert length is not None
    lead = length * (1 - REMINDER_AFTER)
    if seconds is None:
        length += timedelta(seconds=table.time_to_watch())
    return Timer(
        game=table.game, key=key, is_period=seconds is None, left=length, reminder_lead=lead
    )


def run(table: LockedTable, timer: Timer) -> None:
    assert timer.left is not None
    timer.due_at, timer.left = table.now + timer.left, None
    if timer.is_period and not table.game.is_live:
        waits = table.rules.waiting(table.state)
        # Where it is a secret who has moved, the deadline must not tell.
        secret = hides_who_has_moved(table)
        make_time(table, timer, table.state.roster.present if secret else (w.seat for w in waits))


def make_time_for_newly_awaited(table: LockedTable, timer: Timer) -> bool:
    """Move a deadline later for someone who has only now become awaited.

    A team splits, or a holiday ends, while a period runs. True if that moves the deadline.
    """
    if table.game.is_live or not (timer.is_period and timer.due_at and table.new_moves):
        return False
    waiting = table.rules.waiting
    new = {wait.seat for wait in set(waiting(table.state)) - set(waiting(table.state_before))}
    if moved := make_time(table, timer, new - {table.actor and table.actor.number}):
        table.mark_changed()
    return moved


def make_time(table: LockedTable, timer: Timer, numbers: Iterable[int]) -> bool:
    assert timer.due_at is not None
    seats = table.seats
    nights = {user.nights for number in numbers if (user := seats[number].user)}
    due = fair_deadline(timer.due_at, table.now, table.game.period, nights)
    later = due - timer.due_at
    timer.due_at, timer.reminder_lead = due, timer.reminder_lead + later
    return bool(later)


def fair_deadline(
    due: datetime, now: datetime, period: timedelta | None, nights: Iterable[Nights]
) -> datetime:
    """`due`, or as much later as leaves people with these nights waking time after their mail."""
    told = now + timedelta(seconds=settings.TURN_MAIL_GRACE)
    needed = min(WAKING_TIME_TO_MOVE, period or WAKING_TIME_TO_MOVE)
    return max([due, *(night.after_waking_for(told, needed) for night in nights)])


def extend(table: LockedTable, by: timedelta) -> None:
    for timer in table.timers.values():
        if timer.is_period:
            if timer.due_at:
                timer.due_at += by
            elif timer.left is not None:
                timer.left += by
            timer.save()


def restart_periods(table: LockedTable) -> None:
    """Drop the periods' timers, so that they begin again when the table is saved."""
    for key in [key for key, timer in table.timers.items() if timer.is_period]:
        table.timers.pop(key).delete()


def call_last_turn_at(table: LockedTable, when: datetime | None) -> None:
    if timer := table.timers.pop(LAST_TURN, None):
        timer.delete()
    if when:
        table.timers[LAST_TURN] = table.game.timers.create(
            key=LAST_TURN, is_period=False, due_at=when
        )
