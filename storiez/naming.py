"""From typed text to a Subject. Always over the whole deck, so that it gives no hint."""

import unicodedata
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from lobby.decks.editions import Face
from lobby.decks.names import fold, words

from .rules.state import SUBJECT

FEWEST_LETTERS = 2
MOST_SUGGESTIONS = 8
ARTICLES = ("a", "an", "the")
IRREGULAR_PLURALS = {
    "y": "ies", "f": "ves", "fe": "ves", "us": "i", "man": "men", "child": "children",
    "person": "people", "mouse": "mice", "goose": "geese", "foot": "feet", "tooth": "teeth",
}  # fmt: skip
# The lengths from which a word with one slip, or two, is still plainly that word.
ONE_SLIP_FROM, TWO_SLIPS_FROM = 5, 8
# In a shorter word another first letter is more often another word: rocket, pocket.
FIRST_LETTER_SLIPS_FROM = 7


class Fit(IntEnum):
    """How well typed text fits a name, from the best."""

    EXACT = 0
    BUT_FOR_AN_ARTICLE = 1
    PLURAL = 2
    LIKELY = 3  # its beginning, or a small slip
    LOOSE = 4  # offered but never taken, since a wrong card loses the round
    NONE = 5


@lru_cache(maxsize=10_000)
def tails(name: str) -> tuple[str, ...]:
    """The folded name from each of its words on, but for an article at its start."""
    parts = words(name)
    first = 1 if len(parts) > 1 and parts[0] in ARTICLES else 0
    return tuple("".join(parts[start:]) for start in range(first, len(parts)))


@lru_cache(maxsize=10_000)
def spellings(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([fold(text), *tails(text)[:1]]))


def readings(typed: str) -> list[str]:
    """The text as typed and, if it begins with an article, without it."""
    return list(spellings(typed))


@lru_cache(maxsize=10_000)
def plurals(word: str) -> tuple[str, ...]:
    regular = ["s", "es"] if word.endswith(("s", "x", "z", "ch", "sh", "o")) else ["s"]
    irregular = [
        word.removesuffix(one) + many
        for one, many in IRREGULAR_PLURALS.items()
        if word.endswith(one)
    ]
    return (*(word + ending for ending in regular), *irregular)


def is_mark(letter: str) -> bool:
    return unicodedata.category(letter)[0] == "M"


def unmarked(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not is_mark(c))


def begins_a_word(name: str, reading: str) -> bool:
    """Whether the typed text is the start of a word in a name.

    Not if a mark comes next, which would change the last letter typed.
    """
    rests = (tail.removeprefix(reading) for tail in tails(name) if tail.startswith(reading))
    return any(not rest or not is_mark(rest[0]) for rest in rests)


def is_small_slip(word: str, typed: str) -> bool:
    slips = OSA.distance(word, typed)
    if slips > 2 or min(len(word), len(typed)) <= FEWEST_LETTERS:
        return False
    if unmarked(word) == unmarked(typed):  # then a mark is what tells two words apart
        return False
    doubled = (word[: at + 1] + word[at:] for at in range(len(word)))
    if slips == 1 and (sorted(word) == sorted(typed) or typed in doubled):
        return True
    if word[0] != typed[0] and len(word) < FIRST_LETTER_SLIPS_FROM:
        return False
    return len(word) >= (ONE_SLIP_FROM if slips == 1 else TWO_SLIPS_FROM)


def is_near(word: str, typed: str) -> bool:
    """Whether the word, or as much of it as has been typed, is a slip or two away."""
    if len(typed) <= FEWEST_LETTERS:
        return word.startswith(typed)
    if len(typed) < ONE_SLIP_FROM:
        return word.startswith(typed) or OSA.distance(word, typed) <= 1
    return OSA.distance(word, typed) <= 2 or OSA.distance(word[: len(typed)], typed) <= 1


def fit(name: str, typed: str) -> Fit:
    word, text = spellings(name)[-1], spellings(typed)[-1]
    if not (word and text):
        return Fit.NONE
    if spellings(name)[0] == spellings(typed)[0]:
        return Fit.EXACT
    if text == word:
        return Fit.BUT_FOR_AN_ARTICLE
    if text in plurals(word):
        return Fit.PLURAL
    if len(text) < FEWEST_LETTERS:
        return Fit.NONE
    if (
        begins_a_word(name, text)
        or text in plurals(tails(name)[-1])
        or word in plurals(text)
        or is_small_slip(word, text)
        or is_small_slip(word, text.removesuffix("s"))
    ):
        return Fit.LIKELY
    return Fit.LOOSE if any(is_near(tail, text) for tail in tails(name)) else Fit.NONE


class Match(NamedTuple):
    fit: Fit
    by_other_name: bool
    card: Face


def subjects(cards: Mapping[int, Face]) -> list[Face]:
    return sorted((c for c in cards.values() if c.kind == SUBJECT), key=lambda c: spellings(c.name))


def matches(cards: Mapping[int, Face], typed: str) -> list[Match]:
    """The Subjects that the text could mean, the best first."""
    found = []
    for card in subjects(cards):
        names = (card.name, *card.other_names)
        best, other = min((fit(name, typed), name != card.name) for name in names)
        if best is not Fit.NONE:
            found.append(Match(best, other, card))
    return sorted(found, key=lambda match: (match.fit, match.by_other_name))


def is_only_a_part(card: Face, typed: str) -> bool:
    """Whether the text is just one word of a longer name.

    One word of another name may well mean something else, as "tree" does in "tree frog".
    """
    parts = {word for name in card.other_names for word in words(name)}
    return any(reading in (part, *plurals(part)) for part in parts for reading in readings(typed))


def card_named(cards: Mapping[int, Face], typed: str) -> Face | None:
    """The one card that the text can mean, if there is just one."""
    found = matches(cards, typed)
    if not found or found[0].fit is Fit.LOOSE:
        return None
    best, *others = found
    if best.fit is Fit.LIKELY and best.by_other_name and is_only_a_part(best.card, typed):
        return None
    has_rival = best.fit >= Fit.PLURAL and any(other.fit is best.fit for other in others)
    return None if has_rival else best.card


def card_named_in_full(cards: Mapping[int, Face], typed: str) -> Face | None:
    """As `card_named`, for a table at which the beginning of a name, or one word of it, is none."""
    text = spellings(typed)[-1]

    def is_whole(name: str) -> bool:
        word = spellings(name)[-1]
        is_slip = is_small_slip(word, text) and not word.startswith(text)
        return fit(name, typed) <= Fit.PLURAL or word in plurals(text) or is_slip

    whole = {c.id: c for c in subjects(cards) if any(map(is_whole, (c.name, *c.other_names)))}
    return card_named(whole, typed)


def suggest(cards: Mapping[int, Face], typed: str) -> list[Face]:
    found = matches(cards, typed)
    good = [match for match in found if match.fit < Fit.LOOSE]
    return [match.card for match in good or found][:MOST_SUGGESTIONS]
