"""Everything that a game's rules give the platform."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

import msgspec

from .events import Event
from .state import BaseState
from .values import Move, Setup, Timer, Wait
from .view import BaseView, Chapter

S = TypeVar("S", bound=BaseState)
M = TypeVar("M", bound=Move)

Json = dict[str, Any]
Texts = Callable[[int | None], str | None]

RECORD_FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[S, M]):
    """A game's rules, as pure functions over its state. docs/architecture.md lists them."""

    state_type: type[S]
    move_type: Any  # the union of the game's moves
    min_players: int
    max_players: int
    #: How many cards of each kind a deck needs for so many players.
    cards_needed: Callable[[int], Mapping[str, int]]
    #: How many cards of each kind the simulator plays with.
    full_deck: Mapping[str, int]
    #: The values of the option `ending` that the game knows.
    endings: tuple[str, ...] = ("target",)

    start: Callable[[Setup, Random], S]
    apply: Callable[[S, int, M, Random], S]
    handle: Callable[[S, Event, Random], S]
    expire: Callable[[S, str, Random], S]
    timers: Callable[[S], Sequence[Timer]]
    waiting: Callable[[S], Sequence[Wait]]
    view: Callable[[S, int | None], BaseView]
    chapters: Callable[[S], Sequence[Chapter]]
    chapter_count: Callable[[S], int]
    record: Callable[[S, Texts], Json]
    #: A random legal move for the simulator, given the id to use for any text.
    improvise: Callable[[S, int, int, Random], M]
    #: `upgrades[0]` turns a stored state of format 1 into one of format 2, and so on.
    upgrades: Sequence[Callable[[Json], Json]] = ()

    @property
    def state_format(self) -> int:
        return len(self.upgrades) + 1

    def result(self, state: S) -> tuple[int, ...] | None:
        """Who won: None while the game is on, empty if it ended with no winner."""
        return state.winners

    def dump(self, state: S) -> Json:
        return {"format": self.state_format, **msgspec.to_builtins(state)}

    def load(self, stored: Json) -> S:
        if stored["format"] > self.state_format:
            raise ValueError(f"State format {stored['format']} is from a later release.")
        for upgrade in self.upgrades[stored["format"] - 1 :]:
            stored = upgrade(stored)
        return msgspec.convert(stored, self.state_type)


def whole_record(game: str, rules: Rules[S, M], state: S, texts: Texts) -> Json:
    return {
        "format": RECORD_FORMAT,
        "game": game,
        "players": len(state.roster.seats),
        "winners": list(state.winners or ()),
        **rules.record(state, texts),
    }
