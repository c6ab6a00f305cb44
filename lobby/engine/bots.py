"""The contract that a game's bot fulfils. A bot knows its own seat's views, and nothing else."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, Protocol

from .contract import Json
from .values import Move


class Haste(StrEnum):
    """How soon a bot wants to move."""

    QUICK = "quick"  # against a timer of fixed seconds
    USUAL = "usual"
    PATIENT = "patient"  # a person could make this move, and gets a fair chance first


class CardWords(Protocol):
    """A card's words, which are all that a bot can make of its picture."""

    @property
    def kind(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Sight:
    """All that a bot is shown when it plans a move."""

    view: Any
    cards: Mapping[int, CardWords]  # the whole deck, which is no secret
    texts: Mapping[int, str]  # those in the view or reread; empty if told aloud or erased
    bots: frozenset[int]  # the seats that are bots
    memory: Json
    language: str = "en"  # the table's, which `cards` are in as far as the deck has it


@dataclass(frozen=True)
class Plan:
    """A bot's move and its text. The site stores the text, and puts its id in the move."""

    move: Move
    text: str | None = None


@dataclass(frozen=True, kw_only=True)
class Bot:
    """The functions by which a game's bot plays."""

    #: How soon the bot wants to move, given its view and the bots' seats. None: it has no move.
    haste: Callable[[Any, frozenset[int]], Haste | None]
    #: Its move. Asked only when `haste` is not None, and must be legal then.
    plan: Callable[[Sight, Random], Plan]
    #: Its new memory, given the old one and each new view that it is shown.
    remember: Callable[[Json, Any, Random], Json] = lambda memory, view, rng: memory
    #: The ids of texts that it was shown earlier and wants to read again, given its memory.
    rereads: Callable[[Json], Iterable[int | None]] = lambda memory: ()
    #: Its reaction to the words of a person's story: "ha", "aww", "wow" or None.
    react: Callable[[str, Random], str | None] = lambda words, rng: None
    #: In place of `react`, for a bot that reads several languages. It is also given the table's.
    react_in: Callable[[str, Random, str], str | None] | None = None
