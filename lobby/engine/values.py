"""The small immutable values that rules and platform exchange."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import Any, Self, TypeVar

import msgspec

T = TypeVar("T")


class Value(msgspec.Struct, frozen=True):
    """The base class of immutable values.

    Stored values hold tuples, never dicts or sets: a database may reorder a dict's keys.
    """

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Tagged(Value, frozen=True, tag_field="kind"):
    """A member of a union, told apart in JSON by its `kind`."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Pace(StrEnum):
    LIVE = "live"
    CORRESPONDENCE = "correspondence"


class CardRef(Value, frozen=True):
    id: int
    kind: str = ""


class Setup(Value, frozen=True):
    """What a game starts from."""

    players: int
    pace: Pace
    cards: tuple[CardRef, ...]
    options: dict[str, Any] = {}
    first: int = 0


class Move(Tagged, frozen=True):
    """The base class of moves.

    `step` names what the move answers, so that a stale page cannot answer something else.
    """

    step: str


class Timer(Value, frozen=True):
    """A clock that the rules want: of `seconds`, or one period. A key that stays keeps its time."""

    key: str
    seconds: int | None = None


class Wait(Value, frozen=True):
    """A seat is waited for. Only one that `must` act can miss a deadline."""

    seat: int
    what: str
    step: str
    must: bool = True


class Pick(Value, frozen=True):
    seat: int
    card: int


class IllegalMove(Exception):
    """A refusal, which the page words. A parameter called `seat` is shown as that player's name."""

    def __init__(self, code: str, **params: int | str) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params
        self.late = False  # a deadline had passed just before


def rng_for(seed: str, move_number: int) -> Random:
    return Random(f"{seed}:{move_number}")


def shuffled(items: Iterable[T], rng: Random) -> tuple[T, ...]:
    result = list(items)
    rng.shuffle(result)
    return tuple(result)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: Iterable[T], unwanted: T) -> tuple[T, ...]:
    return tuple(item for item in items if item != unwanted)
