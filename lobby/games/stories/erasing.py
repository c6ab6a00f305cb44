"""Erasing stories, as their teller may at any time."""

from django.db.models import QuerySet

from lobby.engine.log import Played

from ..models import Draft, Recording, Seat, Text
from ..table import Viewer
from ..transaction.locked_table import Sitting
from . import recordings
from .access import readable


def erase(sitting: Sitting, texts: QuerySet[Text]) -> None:
    """The rows stay, since the state names them. The scores do not change."""
    seats = {seat.pk: seat for seat in sitting.all_seats}
    for text_id, seat_id in texts.values_list("pk", "seat"):
        seat = seats[seat_id]
        erase_drafts_of(sitting, seat, text_id)
        if seat.number is None:
            continue
        if move := sitting.kind.take_back(sitting.view(seat.number), text_id):
            sitting.record(Played(seat.number, move))
    recordings.delete(recordings.unused().filter(seat__in=texts.values("seat")))  # earlier takes
    recordings.delete(Recording.objects.filter(pk__in=texts.values("recording")))
    texts.update(title="", body="", erased=True, shared=False)
    sitting.touch()


def erase_drafts_of(sitting: Sitting, seat: Seat, text_id: int) -> None:
    """Only the draft of another story stays. A prepared story is what its teller's draft edits."""
    if text_id in readable(sitting, seat.number) - readable(sitting, None):
        seat.erasures += 1
        seat.save(update_fields=["erasures"])
    slot = sitting.draft_slot(Viewer(seat.user, seat, is_host=False))
    Draft.objects.filter(seat=seat).exclude(slot=slot or "").delete()
