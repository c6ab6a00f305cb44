"""The site's downtime costs no one a turn: time with no sweep is given back, once.

While the sweep is stopped, a game is given its time whenever it is written to. The sweep gives all
the games the rest when it comes back.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from lobby.engine.values import Pace

from ..models import Game, LastSweep, Seat, Timer
from ..transaction import queries
from .timers import WAKING_TIME_TO_MOVE

OUTAGE = timedelta(seconds=30)
# Each beat is a write to disk, so an idle site does not make one every second.
BEAT_EVERY = timedelta(seconds=3)
GAMES_AT_ONCE = 200  # moves wait for them


def read_last_sweep() -> LastSweep | None:
    return next(iter(queries.read(LastSweep)), None)


def is_outage(last_sweep: LastSweep | None, now: datetime) -> bool:
    return last_sweep is not None and now - last_sweep.swept_at >= OUTAGE


def sweep_is_alive() -> bool:
    last_sweep = read_last_sweep()
    return last_sweep is not None and not is_outage(last_sweep, timezone.now())


def last_sweep_if_stopped() -> LastSweep | None:
    last_sweep = read_last_sweep()
    return last_sweep if is_outage(last_sweep, timezone.now()) else None


def give_back_time() -> None:
    """Move every game's deadlines later by the outage. Pages catch up by their heartbeats."""
    if not (last_sweep := last_sweep_if_stopped()):
        return
    running = Timer.objects.filter(due_at__isnull=False)
    game_ids = sorted(set(running.values_list("game", flat=True)))
    for start in range(0, len(game_ids), GAMES_AT_ONCE):
        some = game_ids[start : start + GAMES_AT_ONCE]
        with transaction.atomic():
            give_back(some, last_sweep)
            Game.objects.filter(pk__in=some).update(revision=F("revision") + 1)


def give_back_time_to(game_id: int) -> None:
    """Move one game's deadlines later by the outage so far.

    Its version stays: a change would tell the table that someone had made a secret move.
    """
    if last_sweep := last_sweep_if_stopped():
        with transaction.atomic():
            give_back([game_id], last_sweep)


def give_back(game_ids: Sequence[int], last_sweep: LastSweep) -> None:
    games = Game.objects.filter(pk__in=game_ids)
    # Games before timers: the order in which a move locks them.
    given = dict(games.select_for_update().order_by("pk").values_list("pk", "given_back_until"))
    now = timezone.now()
    owed_since: dict[datetime, list[int]] = {}
    for game_id, until in given.items():
        owed_since.setdefault(start_of_debt(last_sweep, until, now), []).append(game_id)
    for since, some in owed_since.items():
        running = Timer.objects.filter(game__in=some, due_at__isnull=False)
        running.update(due_at=F("due_at") + (now - since))
        give_back_waking_time(since, now, running)
    games.update(given_back_until=now)


def start_of_debt(
    last_sweep: LastSweep, given_back_until: datetime | None, now: datetime
) -> datetime:
    """The moment from which a game is owed time.

    A mark far in the future is from before the clock was put back, and counts for nothing.
    """
    marks = (last_sweep.given_back_until, given_back_until)
    return min(
        now, max([last_sweep.swept_at, *(mark for mark in marks if mark and mark < now + OUTAGE)])
    )


def give_back_waking_time(
    went_down: datetime, now: datetime, among: QuerySet[Timer] | None = None
) -> None:
    """Extend deadlines that an outage has left with too little waking time.

    Hours of someone's day are not made good with hours of their night.
    """
    near = (Timer.objects.all() if among is None else among).filter(
        is_period=True, game__pace=Pace.CORRESPONDENCE, due_at__lt=now + timedelta(days=1)
    )
    timers = {(timer.game_id, timer.key): timer for timer in near}
    seats = Seat.objects.filter(game__in={game_id for game_id, _ in timers}).exclude(timer_key="")
    for seat in seats.select_related("user"):
        timer = timers.get((seat.game_id, seat.timer_key))
        if timer and timer.due_at and seat.user:
            nights, was_due = seat.user.nights, timer.due_at - (now - went_down)
            lost = min(nights.waking_between(went_down, min(now, was_due)), WAKING_TIME_TO_MOVE)
            if lost and (due := nights.after_waking_for(now, lost)) > timer.due_at:
                timer.due_at = due
                queries.update([timer], "due_at")


def beat() -> None:
    """Note that the sweep is running."""
    give_back_time()
    now = timezone.now()
    last_sweep, _ = LastSweep.objects.get_or_create(
        pk=1, defaults={"swept_at": now, "given_back_until": now}
    )
    if max(last_sweep.swept_at, last_sweep.given_back_until) >= now + OUTAGE:
        # The clock was put back. These marks would hide an outage when their time came again.
        Game.objects.filter(given_back_until__gt=now).update(given_back_until=now)
        LastSweep.objects.update(given_back_until=now)
    if abs(now - last_sweep.swept_at) >= BEAT_EVERY:
        LastSweep.objects.update(swept_at=now)
