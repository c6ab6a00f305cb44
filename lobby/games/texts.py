"""Who may read which stories, and a teller's rights over their own."""

from django.db.models import QuerySet

from . import recordings
from .models import Recording, Seat, Text
from .sitting import Sitting
from .table import Table


def readable(table: Table, number: int | None) -> set[int]:
    """The ids of the texts that a seat, or an onlooker, may read and hear just now."""
    if table.state is None:
        return set()
    told = (text for chapter in table.rules.chapters(table.state) for text in chapter.texts)
    return {text for text in (*table.view(number).texts, *told) if text is not None}


def told_by(seat: Seat) -> QuerySet[Text]:
    """A player's own texts, but for passages that they are still meant to be remembering."""
    texts = seat.texts.filter(erased=False).order_by("pk")
    if seat.game.is_running and not seat.game.kind.true_stories:
        return texts.filter(pk__in=readable(Table(seat.game), None))
    return texts


def erase(sitting: Sitting, texts: QuerySet[Text]) -> None:
    """The rows stay, since the state names them. The scores do not change."""
    recordings.delete(Recording.objects.filter(pk__in=texts.values("recording")))
    texts.update(title="", body="", erased=True, shared=False)
    sitting.touch()
