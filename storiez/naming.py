"""From typed text to a Subject. Always over the whole deck, so that it gives no hint.

The cards come in the player's language, which is the active one.
"""

import unicodedata
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from rapidfuzz.distance import OSA

from lobby.decks.editions import Face
from lobby.decks.names import fold, words

from .grammar import grammar_of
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
def without_article(name: str, language: str) -> tuple[str, ...]:
    parts = tuple(words(name))
    articles = grammar_of(language).articles.union(ARTICLES)
    return parts[1:] if len(parts) > 1 and parts[0] in articles else parts


@lru_cache(maxsize=10_000)
def tails(name: str, language: str = "en") -> tuple[str, ...]:
    """The folded name from each of its words on, but for an article at its start."""
    parts = without_article(name, language)
    return tuple("".join(parts[start:]) for start in range(len(parts)))


@lru_cache(maxsize=10_000)
def spellings(text: str, language: str = "en") -> tuple[str, ...]:
    return tuple(dict.fromkeys([fold(text), *tails(text, language)[:1]]))


def readings(typed: str, language: str = "en") -> list[str]:
    """The text as typed and, if it begins with an article, without it."""
    return list(spellings(typed, language))


@lru_cache(maxsize=10_000)
def plurals(word: str, language: str = "en") -> tuple[str, ...]:
    regular = ["s", "es"] if word.endswith(("s", "x", "z", "ch", "sh", "o")) else ["s"]
    irregular = [
        word.removesuffix(one) + many
        for one, many in IRREGULAR_PLURALS.items()
        if word.endswith(one)
    ]
    own = grammar_of(language).plurals_of(word)
    return (*(word + ending for ending in regular), *irregular, *own)


def is_plural(name: str, typed: str, language: str) -> bool:
    """Whether the text is the name in the plural, which may change each word: casas encantadas."""
    one, many = without_article(name, language), without_article(typed, language)
    if "".join(many) in plurals("".join(one), language):
        return True
    pairs = zip(one, many, strict=False)
    return len(one) == len(many) > 1 and all(
        b == a or b in grammar_of(language).plurals_of(a) for a, b in pairs
    )


def is_mark(letter: str) -> bool:
    return unicodedata.category(letter)[0] == "M"


def unmarked(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not is_mark(c))


def begins_a_word(name: str, reading: str, language: str = "en") -> bool:
    """Whether the typed text is the start of a word in a name.

    Not if a mark comes next, which would change the last letter typed.
    """
    rests = (
        tail.removeprefix(reading) for tail in tails(name, language) if tail.startswith(reading)
    )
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


def fit(name: str, typed: str, language: str = "en") -> Fit:
    word, text = spellings(name, language)[-1], spellings(typed, language)[-1]
    if not (word and text):
        return Fit.NONE
    if spellings(name, language)[0] == spellings(typed, language)[0]:
        return Fit.EXACT
    if text == word:
        return Fit.BUT_FOR_AN_ARTICLE
    if is_plural(name, typed, language):
        return Fit.PLURAL
    if len(text) < FEWEST_LETTERS:
        return Fit.NONE
    if (
        begins_a_word(name, text, language)
        or text in plurals(tails(name, language)[-1], language)
        or word in plurals(text, language)
        or is_small_slip(word, text)
        or is_small_slip(word, text.removesuffix("s"))
    ):
        return Fit.LIKELY
    return Fit.LOOSE if any(is_near(tail, text) for tail in tails(name, language)) else Fit.NONE


class Match(NamedTuple):
    fit: Fit
    by_other_name: bool
    card: Face


def subjects(cards: Mapping[int, Face]) -> list[Face]:
    return sorted((c for c in cards.values() if c.kind == SUBJECT), key=lambda c: spellings(c.name))


def names_of(card: Face, language: str) -> list[tuple[str, bool]]:
    """Each way to write a card's names, and whether that is one of its other names."""
    grammar = grammar_of(language)
    names = [(name, name != card.name) for name in (card.name, *card.other_names)]
    return names + [
        (grammar.respelled(n), other)
        for n, other in names
        if grammar.respellings and not n.isascii()
    ]


def is_foreign_name(card: Face, typed: str, language: str) -> bool:
    """Whether the text is a whole name of the card in another language, as friends may say it."""
    return any(spellings(name)[0] in spellings(typed, language) for name in card.foreign_names)


def matches(cards: Mapping[int, Face], typed: str) -> list[Match]:
    """The Subjects that the text could mean, the best first.

    A foreign name is only likely, so a word with two meanings has that of the player's language.
    """
    found, foreign, language = [], [], get_language() or "en"
    for card in subjects(cards):
        best = min((fit(name, typed, language), other) for name, other in names_of(card, language))
        if best[0] > Fit.LIKELY and is_foreign_name(card, typed, language):
            foreign.append(card)
        elif best[0] is not Fit.NONE:
            found.append(Match(*best, card))
    # Beside a near miss in the player's own language, as "dent" is of "tent", it is only offered.
    is_doubtful = bool(found) and all(match.fit is Fit.LOOSE for match in found)
    found += [Match(Fit.LOOSE if is_doubtful else Fit.LIKELY, True, card) for card in foreign]
    return sorted(found, key=lambda match: (match.fit, match.by_other_name))


def is_only_a_part(card: Face, typed: str) -> bool:
    """Whether the text is just one word of a longer name.

    One word of another name may well mean something else, as "tree" does in "tree frog".
    """
    language = get_language() or "en"
    parts = {word for name in card.other_names for word in words(name)}
    forms = {form for part in parts for form in (part, *plurals(part, language))}
    return not forms.isdisjoint(readings(typed, language))


def card_named(cards: Mapping[int, Face], typed: str) -> Face | None:
    """The one card that the text can mean, if there is just one."""
    found = matches(cards, typed)
    if not found or found[0].fit is Fit.LOOSE:
        return None
    best, *others = found
    if best.fit is Fit.LIKELY and best.by_other_name and is_only_a_part(best.card, typed):
        return None
    rivals = [other for other in others if other.fit is best.fit]
    if best.fit < Fit.PLURAL:  # a card's own name beats another's second name
        rivals = [other for other in rivals if other.by_other_name == best.by_other_name]
    return None if rivals else best.card


def card_named_in_full(cards: Mapping[int, Face], typed: str) -> Face | None:
    """As `card_named`, for a table at which the beginning of a name, or one word of it, is none."""
    language = get_language() or "en"
    text = spellings(typed, language)[-1]

    def is_whole(name: str) -> bool:
        word = spellings(name, language)[-1]
        is_slip = is_small_slip(word, text) and not word.startswith(text)
        return (
            fit(name, typed, language) <= Fit.PLURAL or word in plurals(text, language) or is_slip
        )

    def is_named(card: Face) -> bool:
        own = (name for name, _other in names_of(card, language))
        return any(map(is_whole, own)) or is_foreign_name(card, typed, language)

    return card_named({card.id: card for card in subjects(cards) if is_named(card)}, typed)


def suggest(cards: Mapping[int, Face], typed: str) -> list[Face]:
    found = matches(cards, typed)
    good = [match for match in found if match.fit < Fit.LOOSE]
    return [match.card for match in good or found][:MOST_SUGGESTIONS]
