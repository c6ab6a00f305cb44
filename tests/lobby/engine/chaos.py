"""Random games in which everything that can happen at a table does.

Each game has a probe, `tests/GAME/rules/probe.py`, which tells these tests what the contract
cannot:

    OPTIONS                          every mix of the table's options
    decks(players)                   the smallest deck allowed, and the full one
    cards_in_use(setup)              the ids that the game is played with, in order
    cards_in(state)                  the cards of every place, in one list
    any_move(state, seat, kind, …)   a legal move of an offered kind, if there is one
    may_repeat(before, seat, …)      whether it is a choice that is still open to change
    is_secret(before, move, after)   whether the others may not learn of it
    scramble(state, seat, rng)       the state with all that a seat may not know changed
"""

from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import count, cycle, product
from random import Random

from lobby.engine import events
from lobby.engine.log import Expired, Happened, Played, Started, advance
from lobby.engine.simulator import numbered_deck
from lobby.engine.values import IllegalMove, Pace, Setup
from lobby.games.registry import GAMES

PATIENCE = 600  # entries, after which the host finishes any game
# How the games end, in turn. None plays on, and Resign is of one player after another.
CLOSINGS = (None, events.LastTurn, None, events.Finish, None, events.Abandon, events.Resign)


@dataclass
class Trace:
    setup: Setup
    seed: str
    entries: list = field(default_factory=list)
    states: list = field(default_factory=list)  # the state after each entry
    refusals: list = field(default_factory=list)  # of events

    def __repr__(self):
        return f"<game {self.seed}>"

    def steps(self):
        return zip(self.states, self.entries[1:], self.states[1:], strict=False)


def probe_of(slug):
    return import_module(f"tests.{slug}.rules.probe")


@cache
def traces_of(slug, seed=0):
    rules, probe = GAMES[slug].rules, probe_of(slug)
    counts = range(rules.min_players, rules.max_players + 1)
    rng, mixes = Random(seed), probe.OPTIONS
    options = (mix for _ in count() for mix in rng.sample(mixes, len(mixes)))
    traces, closings = [], cycle(CLOSINGS)
    for players, pace in product(counts, Pace):
        for size, deck in enumerate(probe.decks(players)):
            name = f"{slug}/{players}/{pace}/{size}/{seed}"
            setup = Setup(players, pace, numbered_deck(deck), next(options), rng.randrange(players))
            traces.append(play(rules, probe, Trace(setup, name), next(closings)))
    return traces


def play(rules, probe, trace, closing):
    rng = Random(trace.seed)
    unrest = rng.choice([0.03, 0.1, 0.25])
    entry, state = Started(trace.setup), None
    while state is None or not state.over:
        number = len(trace.entries)
        if number > PATIENCE:
            entry = Happened(events.Finish())
        elif closing and state and rules.chapter_count(state) and rng.random() < 0.06:
            resigns = closing is events.Resign
            entry = Happened(closing(rng.choice(state.roster.remaining)) if resigns else closing())
        elif state:
            entry = any_entry(rules, probe, state, number, unrest, rng)
        try:
            state = advance(rules, state, entry, trace.seed, number)
        except IllegalMove as refusal:
            assert isinstance(entry, Happened), f"{trace} refused {entry}, which was on offer"
            trace.refusals.append(refusal)
            continue
        trace.entries.append(entry)
        trace.states.append(state)
    return trace


def running_timers(rules, state):
    """Periods stop while a table sleeps."""
    return [timer for timer in rules.timers(state) if timer.seconds or not state.asleep]


def any_entry(rules, probe, state, number, unrest, rng):
    if rng.random() < (0.6 if state.asleep else unrest):
        return Happened(any_event(rules, state, number, rng))
    timers, waits = running_timers(rules, state), rules.waiting(state)
    if timers and rng.random() < unrest:
        return Expired(rng.choice(timers).key)
    if waits and rng.random() < 0.5:
        seat = rng.choice(waits).seat
        return Played(seat, rules.improvise(state, seat, number, rng))
    awaited = [wait.seat for wait in waits]
    seat = rng.choice(awaited if awaited and rng.random() < 0.3 else state.roster.everyone)
    if offers := rules.view(state, seat).offers:
        kind = rng.choice(list(offers))
        if move := probe.any_move(state, seat, kind, offers[kind], number, rng):
            return Played(seat, move)
    return any_entry(rules, probe, state, number, unrest, rng)


def any_event(rules, state, number, rng):
    seat = rng.choice(state.roster.everyone)
    absent = [other for other in state.roster.everyone if not state.roster.is_present(other)]
    timer = rng.choice(rules.timers(state)).key
    choices = {
        events.Away(seat, by_host=seat % 2 == 0): 8,
        events.Back(rng.choice(absent or [seat])): 14,
        events.Resign(seat): 0.5,
        events.Join(): 2,
        events.ChangePace(rng.choice(list(Pace))): 1.5,
        events.MoveOn(timer): 2,
        events.MoveOn(timer, told=number): 2,
        events.MoveOn("stale"): 0.5,
    }
    return rng.choices(list(choices), list(choices.values()))[0]
