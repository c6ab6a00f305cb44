"""Who may read which stories, and a teller's rights over their own."""

from django.db.models import QuerySet

from lobby.engine.log import Played

from ..models import Draft, Game, Recording, Seat, Text
from ..table import Table, Viewer
from ..transaction.locked_table import Sitting
from . import recordings


def revealed(table: Table) -> set[int]:
    """The ids of the texts in the turns or rounds that are over."""
    chapters = table.rules.chapters(table.state) if table.state else ()
    return {text for chapter in chapters for text in chapter.texts if text is not None}


def readable(table: Table, number: int | None) -> set[int]:
    """The ids of the texts that a seat, or an onlooker, may read and hear just now."""
    if table.state is None:
        return set()
    return {text for text in table.view(number).texts if text is not None} | revealed(table)


def tests_memory(game: Game) -> bool:
    """Whether even their own words would help a player to remember what is covered."""
    return game.is_running and not game.kind.true_stories


def told_by(seat: Seat) -> QuerySet[Text]:
    """A player's own texts, but for the passages of a round that is still on."""
    texts = seat.texts.filter(erased=False).order_by("pk")
    return texts.filter(pk__in=revealed(Table(seat.game))) if tests_memory(seat.game) else texts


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
