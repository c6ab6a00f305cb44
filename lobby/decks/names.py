"""Comparing the names of cards as people type them."""

import unicodedata

# Letters whose accent is not a separate mark in Unicode.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(PLAIN_LETTERS)
    kept = (
        " " if unicodedata.category(letter)[0] == "P" else letter
        for letter in letters
        if not unicodedata.combining(letter)
    )
    return "".join(kept).split()


def fold(text: str) -> str:
    """Two names that fold alike are the same name."""
    return "".join(words(text))


def split_names(other_names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in other_names.split("|") if name.strip())
