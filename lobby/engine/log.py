"""The entries of a game's log, and how each one changes the state."""

from collections.abc import Iterable
from typing import Any

import msgspec

from .contract import M, Rules, S
from .events import Event
from .values import Setup, Tagged, rng_for


class Started(Tagged, frozen=True, tag="started"):
    setup: Setup


class Played(Tagged, frozen=True, tag="played"):
    seat: int
    move: Any  # a move, or its JSON


class Happened(Tagged, frozen=True, tag="happened"):
    event: Event


class Expired(Tagged, frozen=True, tag="expired"):
    timer: str


Entry = Started | Played | Happened | Expired


def advance(rules: Rules[S, M], state: S | None, entry: Entry, seed: str, number: int) -> S:
    rng = rng_for(seed, number)
    if isinstance(entry, Started):
        return rules.start(entry.setup, rng)
    assert state is not None, "A log begins with the start."
    match entry:
        case Played(seat, move):
            return rules.apply(state, seat, msgspec.convert(move, rules.move_type), rng)
        case Happened(event):
            return rules.handle(state, event, rng)
        case Expired(timer):
            return rules.expire(state, timer, rng)


def replay(rules: Rules[S, M], stored_entries: Iterable[Any], seed: str) -> S | None:
    state = None
    for number, stored in enumerate(stored_entries):
        state = advance(rules, state, msgspec.convert(stored, Entry), seed, number)
    return state
