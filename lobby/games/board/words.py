"""Turns stored texts and drafts into values that a region can hold."""

from functools import lru_cache

from ..models import Draft, Recording, Text
from ..regions import Sound, Words
from ..table import load_texts


def sound_of(recording: Recording | None) -> Sound | None:
    return Sound(recording.key, recording.is_missing) if recording else None


def words_of(text: Text) -> Words:
    return Words(text.title, text.body, sound_of(text.recording), text.erased, text.hidden)


def draft_words(draft: Draft | None) -> Words | None:
    return Words(draft.title, draft.body, sound_of(draft.recording)) if draft else None


@lru_cache(maxsize=1000)
def stored_words(slug: str, revision: int, ids: frozenset[int | None]) -> dict[int, Words]:
    """Read these texts, once for each revision of their table: erasing or hiding one raises it."""
    return {pk: words_of(text) for pk, text in load_texts(ids).items()}
