"""Comparing the names of cards as people type them."""

import re
import unicodedata

# Letters whose accent is not a separate mark in Unicode.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

# Marks that people leave out when they type. Any other makes another word, as in かぎ or мой.
OPTIONAL_MARKS = re.compile(
    r"""
      (?<![\u0400-\u052f]) [\u0300-\u036f]+        # accents, but on Cyrillic letters
    | (?<=[\u0435]) \u0308                         # the dots of Russian yo
    | (?<=[аеиоуыэюя]) [\u0300\u0301]              # Cyrillic stress
    | [\u0591-\u05c7\u064b-\u065f\u0670]           # Hebrew and Arabic vowel points
    """,
    re.VERBOSE,
)


def words(text: str) -> list[str]:
    """The words of a name, without case, punctuation or optional marks."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(PLAIN_LETTERS)
    spaced = "".join(" " if unicodedata.category(c)[0] == "P" else c for c in letters)
    return unicodedata.normalize("NFC", OPTIONAL_MARKS.sub("", spaced)).split()


def fold(text: str) -> str:
    """A name in the form in which it is compared. Two that fold alike are the same name."""
    return "".join(words(text))


def split_names(other_names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in other_names.split("|") if name.strip())
