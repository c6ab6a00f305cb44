"""Starts the tables whose time has come, and closes those that nobody tends."""

from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.engine.values import Pace
from lobby.games.deadlines.sweep import submit_or_put_off
from lobby.games.models import Game, Seat
from lobby.games.notifications import compose
from lobby.games.notifications.queue import for_players
from lobby.games.transaction.locked_table import LockedTable
from lobby.notices.kinds import Item
from lobby.notices.models import Notice
from lobby.notices.queue import queue

from .actions import gathering

CLOSED = "closed"
LIVE_CLOSES_AFTER, SLOW_CLOSES_AFTER = timedelta(hours=2), timedelta(days=7)


def tend_tables() -> None:
    """The recurring job."""
    now = timezone.now()
    gathering_now = Game.objects.filter(status=Game.Status.OPEN).exclude(put_off_until__gt=now)
    for game_id in list(gathering_now.filter(starts_at__lte=now).values_list("pk", flat=True)):
        submit_or_put_off(game_id, gathering.start_if_due)
    idle_since = Greatest("changed_at", Coalesce("starts_at", "changed_at"))
    is_idle = Q(idle_since__lt=now - SLOW_CLOSES_AFTER)
    is_idle |= Q(idle_since__lt=now - LIVE_CLOSES_AFTER, pace=Pace.LIVE)
    left_alone = gathering_now.filter(
        Q(listed=True) | Q(starts_at__lte=now) | Q(group_kind="circle")
    )
    idle = left_alone.alias(idle_since=idle_since)
    for game_id, revision in list(idle.filter(is_idle).values_list("pk", "revision")):
        submit_or_put_off(game_id, partial(close, unless_past=revision))


def close(table: LockedTable, unless_past: int) -> None:
    """Cancel a table, unless something has happened at it since that revision."""
    if table.game.is_open and table.game.revision == unless_past:
        gathering.mark_cancelled(table)
        queue(list(for_players(table, CLOSED, "")))


def closed(seat: Seat, notice: Notice) -> Item:
    text = _(
        "Nothing had happened at this table for a long time, so it was closed before it began."
    )
    return compose.leading_home(compose.item(seat, CLOSED, _("%(table)s has closed"), text))
