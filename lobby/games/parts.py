"""Pieces of the board, each rendered once for all who are shown the same thing.

A part's template sees its arguments and the table's facts, and nothing else. Those are also its
key in the cache, so a part cannot be stale, or show one seat what only another may know.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from markupsafe import Markup

from lobby.decks.editions import faces_of

from . import drawing
from .models import Draft, Recording, Text

K = TypeVar("K")
V = TypeVar("V")


class Facts(msgspec.Struct, frozen=True, cache_hash=True):
    url: str
    names: tuple[str, ...]
    edition: str | None
    live: bool
    language: str
    time_zone: str


class Sound(msgspec.Struct, frozen=True):
    key: str


class Words(msgspec.Struct, frozen=True):
    """A text or a draft, as a value."""

    title: str
    body: str
    recording: Sound | None = None
    erased: bool = False
    hidden: bool = False


class FrozenMap(dict[K, V]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def sound_of(recording: Recording | None) -> Sound | None:
    return Sound(recording.key) if recording else None


def words_of(text: Text) -> Words:
    return Words(text.title, text.body, sound_of(text.recording), text.erased, text.hidden)


def draft_words(draft: Draft | None) -> Words | None:
    return Words(draft.title, draft.body, sound_of(draft.recording)) if draft else None


@lru_cache(maxsize=0 if settings.DEBUG else 3000)
def part(template: str, facts: Facts, **values: Hashable) -> Markup:
    cards = faces_of(facts.edition) if facts.edition else {}
    return draw(
        template,
        facts,
        {"url": facts.url, "names": facts.names, "live": facts.live, "cards": cards, **values},
    )


def draw(template: str, facts: Facts, values: Mapping[str, Any]) -> Markup:
    """Render a template that may hold parts."""
    values = {**values, "facts": facts, "part": part}
    return drawing.draw(template, values, facts.language, facts.time_zone)
