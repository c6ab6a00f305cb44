"""Keeps a row for each timer that the rules want running."""

from datetime import timedelta

from django.conf import settings

from lobby.engine import values
from lobby.engine.events import Abandon
from lobby.engine.log import Expired

from .models import Timer
from .sitting import Sitting

SLEEP = values.Timer("asleep", seconds=30 * 24 * 3600)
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
    elif any(timer.key == key for timer in sitting.rules.timers(sitting.state)):
        sitting.record(Expired(key))
        sitting.deadline_passed = True
    else:  # left by rules that have since been changed
        sitting.touch()
    return True


def wanted_timers(sitting: Sitting) -> list[values.Timer]:
    game = sitting.game
    timers = [t for t in sitting.rules.timers(sitting.state) if t.seconds or game.period]
    return [*timers, SLEEP] if game.asleep else timers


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
    length = timedelta(seconds=seconds) if seconds else sitting.game.period
    assert length is not None
    lead = length * (1 - REMINDER_AFTER)
    return Timer(game=sitting.game, key=key, is_period=not seconds, left=length, reminder_lead=lead)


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
