"""Acts on the deadlines that are due."""

import logging
import traceback
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from ..models import Game, Timer
from ..transaction.submit import Action, submit
from . import outage

logger = logging.getLogger(__name__)

PUT_OFF_FOR = timedelta(minutes=5)


def sweep() -> None:
    outage.beat()
    now = timezone.now()
    due = Timer.objects.filter(due_at__lte=now).exclude(game__put_off_until__gt=now)
    for game_id in dict.fromkeys(due.order_by("due_at").values_list("game", flat=True)):
        submit_or_put_off(game_id)
        outage.beat()  # a long sweep is no outage


def submit_or_put_off(game_id: int, action: Action | None = None) -> None:
    """Submit an action. If the game is broken, put it off, so that it blocks no other."""
    try:
        submit(game_id, action)
    except (InterfaceError, OperationalError):
        raise  # the database's fault, not the game's: the next sweep tries again
    except Exception as error:
        put_off(game_id, error)


def put_off(game_id: int, error: Exception) -> None:
    logger.error("Game %s failed, and is put off.", game_id, exc_info=error)
    # Only where it failed: an exception's message can quote the game's secrets.
    fault = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
    Game.objects.filter(pk=game_id).update(put_off_until=timezone.now() + PUT_OFF_FOR, fault=fault)
