"""The site's downtime costs no one a turn: time with no sweep is given back, once."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from lobby.engine.values import Pace

from . import rows
from .clocks import WAKING_TIME_TO_MOVE
from .models import Game, Pulse, Seat, Timer

OUTAGE = timedelta(seconds=30)
# Each beat is a write to disk, so an idle site does not make one every second.
BEAT_EVERY = timedelta(seconds=3)


def last_pulse() -> Pulse | None:
    return next(iter(rows.read(Pulse)), None)


def is_outage(pulse: Pulse | None, now: datetime) -> bool:
    return pulse is not None and now - pulse.swept_at >= OUTAGE


def sweep_is_alive() -> bool:
    pulse = last_pulse()
    return pulse is not None and not is_outage(pulse, timezone.now())


def give_back_time() -> None:
    if not is_outage(last_pulse(), timezone.now()):
        return
    with transaction.atomic():
        pulse = Pulse.objects.select_for_update().get()
        now = timezone.now()
        if not is_outage(pulse, now):  # another process was here first
            return
        lost = now - max(pulse.swept_at, pulse.given_back_until)
        running = Timer.objects.filter(due_at__isnull=False)
        # Games before timers: the order in which a move locks them.
        Game.objects.filter(pk__in=running.values("game")).update(revision=F("revision") + 1)
        running.update(due_at=F("due_at") + lost)
        give_back_waking_time(now - lost, now)
        pulse.given_back_until = now
        pulse.save()


def give_back_waking_time(went_down: datetime, now: datetime) -> None:
    """Hours of someone's day are not made good with hours of their night."""
    near = Timer.objects.filter(
        is_period=True, game__pace=Pace.CORRESPONDENCE, due_at__lt=now + timedelta(days=1)
    )
    timers = {(timer.game_id, timer.key): timer for timer in near}
    seats = Seat.objects.filter(game__in=near.values("game")).exclude(timer_key="")
    for seat in seats.select_related("user"):
        timer = timers.get((seat.game_id, seat.timer_key))
        if timer and timer.due_at and seat.user:
            nights, was_due = seat.user.nights, timer.due_at - (now - went_down)
            lost = min(nights.waking_between(went_down, min(now, was_due)), WAKING_TIME_TO_MOVE)
            if lost and (due := nights.after_waking_for(now, lost)) > timer.due_at:
                timer.due_at = due
                timer.save(update_fields=["due_at"])


def beat() -> None:
    """Note that the sweep is running."""
    give_back_time()
    now = timezone.now()
    pulse, _ = Pulse.objects.get_or_create(
        pk=1, defaults={"swept_at": now, "given_back_until": now}
    )
    if abs(now - pulse.swept_at) >= BEAT_EVERY:
        Pulse.objects.update(swept_at=now)
