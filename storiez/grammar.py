"""The articles and plurals by which typed names are read, for each language."""

from functools import cache
from importlib.resources import files

import msgspec


class Grammar(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A language's grammar.toml. Its endings are as `fold` leaves them."""

    articles: frozenset[str] = frozenset()
    #: An ending of a word, and those that take its place in the plural. "" is any word.
    plurals: dict[str, list[str]] = {}
    #: A letter, and how it is typed on a keyboard that lacks it.
    respellings: dict[str, str] = {}

    def plurals_of(self, word: str) -> list[str]:
        return [
            word.removesuffix(one) + many
            for one, endings in self.plurals.items()
            if word.endswith(one)
            for many in endings
        ]

    def respelled(self, name: str) -> str:
        return name.lower().translate(str.maketrans(self.respellings))


@cache
def grammar_of(language: str) -> Grammar:
    """What a language adds to English, whose rules always hold: a deck may have no other names."""
    file = files("storiez") / "locale" / language / "grammar.toml"
    return msgspec.toml.decode(file.read_bytes(), type=Grammar) if file.is_file() else Grammar()
