"""Who may read which stories, and a teller's rights over their own."""

from django.db.models import QuerySet

from ..models import Game, Seat, Text
from ..table import Table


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
    """A player's own texts, but for those that a game of memory still covers."""
    texts = seat.texts.filter(erased=False).order_by("pk")
    return texts.filter(pk__in=revealed(Table(seat.game))) if tests_memory(seat.game) else texts
