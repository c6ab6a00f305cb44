"""Keeps a row for each timer that the rules want running."""

from datetime import datetime, timedelta

from django.conf import settings

from lobby.engine import values
from lobby.engine.events import Abandon, LastTurn
from lobby.engine.log import Expired

from . import bots
from .models import Timer
from .sitting import Sitting

SLEEP = values.Timer("asleep", seconds=30 * 24 * 3600)
LAST_TURN = "last-turn"
WAKING_TIME_TO_MOVE = timedelta(hours=2)
REMINDER_AFTER = 0.8


def expire_one(sitting: Sitting) -> bool:
    due = [
        (t.due_at, t.key) for t in sitting.timers.values() if t.due_at and t.due_at <= sitting.now
    ]
    if not due:
        return False
    key = min(due)[1]
    sitting.timers.pop(key).delete()
    if key == SLEEP.key:
        sitting.happen(Abandon())
    elif key == LAST_TURN:
        sitting.happen(LastTurn())
    elif (bot := bots.seat_of_timer(key)) is not None:
        bots.move(sitting, bot)
    elif any(timer.key == key for timer in sitting.rules.timers(sitting.state)):
        sitting.record(Expired(key))
        sitting.deadline_passed = True
    if not sitting.new_moves:  # left by rules or bots that have since been changed
        sitting.touch()
    return True


def wanted_timers(sitting: Sitting) -> list[values.Timer]:
    game = sitting.game
    timers = [t for t in sitting.rules.timers(sitting.state) if t.seconds or game.period]
    if LAST_TURN in sitting.timers and game.is_running and not sitting.state.last_turn:
        timers.append(values.Timer(LAST_TURN))
    return [*timers, SLEEP] if game.asleep else [*timers, *bots.timers(sitting)]


def follow_state(sitting: Sitting) -> None:
    game, timers = sitting.game, sitting.timers
    wanted = wanted_timers(sitting)
    if stale := set(timers) - {timer.key for timer in wanted}:
        Timer.objects.filter(pk__in=[timers.pop(key).pk for key in stale]).delete()

    for key, seconds in ((timer.key, timer.seconds) for timer in wanted):
        if key not in timers:
            timers[key] = new_timer(sitting, key, seconds)
        timer = timers[key]
        should_run = not (timer.is_period and (game.paused or game.asleep))
        if should_run and not timer.due_at:
            run(sitting, timer)
        elif timer.due_at and not should_run:
            timer.left, timer.due_at = timer.due_at - sitting.now, None
        elif timer.pk:
            continue
        timer.save()


def new_timer(sitting: Sitting, key: str, seconds: int | None) -> Timer:
    length = sitting.game.period if seconds is None else timedelta(seconds=seconds)
    assert length is not None
    lead = length * (1 - REMINDER_AFTER)
    return Timer(
        game=sitting.game, key=key, is_period=seconds is None, left=length, reminder_lead=lead
    )


def run(sitting: Sitting, timer: Timer) -> None:
    assert timer.left is not None
    plain = due = sitting.now + timer.left
    if timer.is_period and not sitting.game.is_live:
        told = sitting.now + timedelta(seconds=settings.TURN_MAIL_GRACE)
        needed = min(WAKING_TIME_TO_MOVE, sitting.game.period or WAKING_TIME_TO_MOVE)
        for wait in sitting.rules.waiting(sitting.state):
            if user := sitting.seats[wait.seat].user:
                due = max(due, user.nights.after_waking_for(told, needed))
    timer.due_at, timer.left = due, None
    timer.reminder_lead += due - plain


def extend(sitting: Sitting, by: timedelta) -> None:
    for timer in sitting.timers.values():
        if timer.is_period:
            if timer.due_at:
                timer.due_at += by
            elif timer.left is not None:
                timer.left += by
            timer.save()


def restart_periods(sitting: Sitting) -> None:
    """The periods begin again when the sitting is saved."""
    for key in [key for key, timer in sitting.timers.items() if timer.is_period]:
        sitting.timers.pop(key).delete()


def call_last_turn_at(sitting: Sitting, when: datetime | None) -> None:
    if timer := sitting.timers.pop(LAST_TURN, None):
        timer.delete()
    if when:
        sitting.timers[LAST_TURN] = sitting.game.timers.create(
            key=LAST_TURN, is_period=False, due_at=when
        )
