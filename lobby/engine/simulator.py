"""Plays whole games by the real rules, with random legal moves."""

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random

from .contract import M, Rules, S
from .events import Abandon, Back
from .log import Entry, Expired, Happened, Played, Started, advance
from .values import CardRef, Setup

# Thirty days, in periods of the default two.
PERIODS_UNTIL_ABANDONED = 15
CHANCE_OF_RETURN = 0.3


def numbered_deck(counts: Mapping[str, int]) -> tuple[CardRef, ...]:
    ids = count(1)
    return tuple(CardRef(next(ids), kind) for kind, many in counts.items() for _ in range(many))


def play(rules: Rules[S, M], setup: Setup, seed: str, miss: float = 0) -> Iterator[tuple[Entry, S]]:
    """Yield each entry of a game's log with the state that it led to."""
    chance = Random(f"players:{seed}")
    entry: Entry = Started(setup)
    state = None
    for number in count():
        state = advance(rules, state, entry, seed, number)
        yield entry, state
        if state.over:
            return
        entry = next_entry(rules, state, miss, chance, text=number)


def next_entry(rules: Rules[S, M], state: S, miss: float, chance: Random, text: int) -> Entry:
    away = [seat for seat in state.roster.remaining if not state.roster.is_present(seat)]
    if state.asleep:
        if chance.random() < miss**PERIODS_UNTIL_ABANDONED:
            return Happened(Abandon())
        return Happened(Back(chance.choice(away)))
    if away and chance.random() < CHANCE_OF_RETURN * (1 - miss):
        return Happened(Back(chance.choice(away)))
    waits = rules.waiting(state)
    if not waits or chance.random() < miss:
        return Expired(chance.choice(rules.timers(state)).key)
    seat = chance.choice(waits).seat
    return Played(seat, rules.improvise(state, seat, text, chance))
