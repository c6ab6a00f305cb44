"""The site's downtime costs no one a turn: time with no sweep is given back, once."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from .models import Game, Pulse, Timer

OUTAGE = timedelta(seconds=30)
# Each beat is a write to disk, so an idle site does not make one every second.
BEAT_EVERY = timedelta(seconds=3)


def is_outage(pulse: Pulse | None, now: datetime) -> bool:
    return pulse is not None and now - pulse.swept_at >= OUTAGE


def sweep_is_alive() -> bool:
    pulse = Pulse.objects.first()
    return pulse is not None and not is_outage(pulse, timezone.now())


def give_back_time() -> None:
    if not is_outage(Pulse.objects.first(), timezone.now()):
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
        pulse.given_back_until = now
        pulse.save()


def beat() -> None:
    """Note that the sweep is running."""
    give_back_time()
    now = timezone.now()
    pulse, _ = Pulse.objects.get_or_create(
        pk=1, defaults={"swept_at": now, "given_back_until": now}
    )
    if abs(now - pulse.swept_at) >= BEAT_EVERY:
        Pulse.objects.update(swept_at=now)
