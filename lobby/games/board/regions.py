"""What the board's parts are shown, as values that can be keys in a cache."""

from typing import TypeVar

import msgspec

from ..models import Draft, Recording, Text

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
    is_missing: bool = False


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
    return Sound(recording.key, recording.is_missing) if recording else None


def words_of(text: Text) -> Words:
    return Words(text.title, text.body, sound_of(text.recording), text.erased, text.hidden)


def draft_words(draft: Draft | None) -> Words | None:
    return Words(draft.title, draft.body, sound_of(draft.recording)) if draft else None
