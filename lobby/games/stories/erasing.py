"""Erasing stories, as their teller may at any time."""

from django.db import transaction
from django.db.models import QuerySet

from lobby.engine.log import Played

from ..models import Draft, Game, Message, Reaction, Recording, Seat, Text
from ..table import Viewer
from ..transaction.locked_table import LockedTable
from . import recordings
from .access import readable


def erase(table: LockedTable, texts: QuerySet[Text]) -> None:
    """Blank these texts, and delete their reactions and replies.

    Their rows stay, since the state names them, and no score changes.
    """
    seats = {seat.pk: seat for seat in table.all_seats}
    for text_id, seat_id in texts.values_list("pk", "seat"):
        seat = seats[seat_id]
        erase_drafts_of(table, seat, text_id)
        if seat.number is None:
            continue
        if move := table.kind.take_back(table.view(seat.number), text_id):
            table.apply(Played(seat.number, move))
    recordings.delete(recordings.unused().filter(seat__in=texts.values("seat")))  # earlier takes
    recordings.delete(Recording.objects.filter(pk__in=texts.values("recording")))
    Reaction.objects.filter(text__in=texts).delete()
    Message.objects.filter(reply_to__in=texts).delete()
    texts.update(title="", body="", erased=True, shared=False)
    table.mark_changed()


def erase_drafts_of(table: LockedTable, seat: Seat, text_id: int) -> None:
    """Delete the drafts that could hold this text: the current one too, if it is unplayed."""
    if text_id in readable(table, seat.number) - readable(table, None):
        seat.erasures += 1
        seat.save(update_fields=["erasures"])
    slot = table.draft_slot(Viewer(seat.user, seat, is_host=False))
    Draft.objects.filter(seat=seat).exclude(slot=slot or "").delete()


@transaction.atomic
def erase_games(games: QuerySet[Game]) -> None:
    """Delete whole games, with all that was told at them. Call `purge.forget_words()` after."""
    locked = Game.objects.filter(pk__in=games.values("pk")).select_for_update().order_by("pk")
    ids = list(locked.values_list("pk", flat=True))
    recordings.delete(Recording.objects.filter(seat__game__in=ids))
    Game.objects.filter(pk__in=ids).delete()
