"""What a game builds its part of the board from. docs/adding-a-game.md has an example."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import ClassVar

import msgspec
from django.urls import reverse

from lobby.decks.editions import Face, faces_on


@lru_cache(maxsize=10_000)
def table_route(name: str, slug: str) -> str:
    return reverse(name, args=[slug])


class TableInfo(msgspec.Struct, frozen=True, cache_hash=True):
    """What every region knows of its table."""

    slug: str
    #: The page that shows the board: the table's own, or its shared screen.
    url: str
    names: tuple[str, ...]
    edition: str | None
    live: bool
    portraits: tuple[str, ...] = ()

    @property
    def cards(self) -> Mapping[int, Face]:
        return faces_on(self.url, self.edition) if self.edition else {}

    def route(self, name: str) -> str:
        """The path of one of this table's named routes, such as "move"."""
        return table_route(name, self.slug)


class Region(msgspec.Struct, frozen=True):
    """One piece of a board: a template, and all that the template may see.

    A region is its own key in the cache of HTML. So it is rendered once for all who are shown
    the same, cannot be stale, and cannot show a seat what only another may know. Its fields must
    be hashable values, never model instances.
    """

    template: ClassVar[str]
    table: TableInfo


#: A board's regions by name. A template places one with `slot(name)`, and None leaves that empty.
Regions = dict[str, Region | None]


class CardPicture(Region, frozen=True):
    template = "games/board/parts/card_picture.jinja"
    card: int


def card_pictures(table: TableInfo, cards: Iterable[int]) -> Regions:
    """A region `card-ID` for each card, so that it is sent once however often it is placed."""
    return {f"card-{card}": CardPicture(table, card) for card in cards}


class Sound(msgspec.Struct, frozen=True):
    """A recording, as a value."""

    key: str
    is_missing: bool = False


class Words(msgspec.Struct, frozen=True):
    """A text or a draft, as a value."""

    title: str
    body: str
    recording: Sound | None = None
    erased: bool = False
    hidden: bool = False


class Recorder(Region, frozen=True):
    """The controls that record a story, for a game to place inside its `data-draft` element."""

    template = "games/recorder.jinja"
    draft: Words | None


class SeatContext(msgspec.Struct, frozen=True):
    """What a game needs, besides a view, to build that viewer's regions."""

    table: TableInfo
    #: The texts that the view may read, by id.
    texts: Mapping[int | None, Words]
    #: Names the text that this seat could be typing, if there is one.
    draft_slot: str | None = None
    #: What it has typed so far. Only a whole page has this: a push leaves the field alone.
    draft: Words | None = None
    #: The fields of a form that has just been refused, on a page that runs no script.
    refused: Mapping[str, str] = {}
    #: Whether everyone plays on this device. See `GameKind.one_device`.
    one_device: bool = False
