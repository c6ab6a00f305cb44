"""Cuts text in any of the bot's languages into the terms that its lexicon is looked up by."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import snowballstemmer

from . import files

# With no apostrophe, so that "l'orage" holds "orage".
WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Reader:
    """What one language's words are, and which of them say nothing or deny the next."""

    split: Callable[[str], list[str]]
    stem: Callable[[str], str]
    is_common: Callable[[str], object]
    is_negation: Callable[[str], object]

    def phrase(self, text: str) -> str:
        return " ".join(map(self.stem, self.split(text)))

    def terms(self, text: str) -> set[str]:
        """Words and pairs of words. A denied word, as in "not afraid", counts only in its pair."""
        words = self.split(text)
        pairs = {f"{self.stem(first)} {self.stem(second)}" for first, second in pairwise(words)}
        affirmed = (word for before, word in pairwise(["", *words]) if not self.is_negation(before))
        return pairs.union(map(self.stem, affirmed))

    def keywords(self, text: str) -> set[str]:
        return {self.stem(word) for word in self.split(text) if not self.is_common(word)}


def split(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("ё", "е"))


@cache
def snowball_reader(language: str) -> Reader:
    lexicon = files.table("lexicon", language)

    @lru_cache(maxsize=50_000)
    def stem(word: str) -> str:
        # A stemmer holds the word that it works on, so threads cannot share one.
        return str(snowballstemmer.stemmer(lexicon["stemmer"]).stemWord(word))

    common, negations = (frozenset(split(lexicon[name])) for name in ("common", "negations"))
    return Reader(split, stem, common.__contains__, negations.__contains__)
