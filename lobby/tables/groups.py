"""What circles and events, the two groups of tables, have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import transaction
from django.db.models import F, Model, QuerySet

from lobby.games.models import Game


@contextmanager
def taking_turns(group: Model, if_gone: str) -> Iterator[None]:
    """Lock a group's row, and read it afresh. Take this before any table's lock, never after."""
    rows = type(group)._default_manager.select_for_update(no_key=True)
    with transaction.atomic():
        try:
            group.refresh_from_db(from_queryset=rows)
        except ObjectDoesNotExist:
            raise ValidationError(if_gone) from None
        yield


def ungroup(games: QuerySet[Game]) -> None:
    """Let a group's tables go on as ordinary ones, each with its own book."""
    games.update(group_kind="", group_path="", revision=F("revision") + 1)
