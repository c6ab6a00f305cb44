"""From typed text to a Subject. Always over the whole deck, so that it gives no hint."""

from collections.abc import Mapping

from lobby.decks.editions import Face
from lobby.decks.names import fold, words

from .rules.state import SUBJECT

FEWEST_LETTERS = 2
MOST_SUGGESTIONS = 8
ARTICLES = ("a", "an", "the")


def subjects(cards: Mapping[int, Face]) -> list[Face]:
    return sorted((c for c in cards.values() if c.kind == SUBJECT), key=lambda c: fold(c.name))


def readings(typed: str) -> list[str]:
    """The text as typed and, if it begins with an article, without it."""
    first, *rest = words(typed) or [""]
    return [fold(typed), "".join(rest)] if first in ARTICLES and rest else [fold(typed)]


def card_named(cards: Mapping[int, Face], typed: str) -> Face | None:
    for reading in filter(None, readings(typed)):
        by_name = (card for card in subjects(cards) if fold(card.name) == reading)
        by_other = (card for card in subjects(cards) if reading in map(fold, card.other_names))
        if card := next(by_name, None) or next(by_other, None):
            return card
    return None


def begins_a_word(name: str, reading: str) -> bool:
    parts = words(name)
    return any("".join(parts[start:]).startswith(reading) for start in range(len(parts)))


def suggest(cards: Mapping[int, Face], typed: str) -> list[Face]:
    wanted = [reading for reading in readings(typed) if len(reading) >= FEWEST_LETTERS]

    def matches(*names: str) -> bool:
        return any(begins_a_word(name, reading) for name in names for reading in wanted)

    found = [card for card in subjects(cards) if matches(card.name, *card.other_names)]
    return sorted(found, key=lambda card: not matches(card.name))[:MOST_SUGGESTIONS]
