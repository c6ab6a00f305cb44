"""Six cards lie face up, and everyone secretly picks the three that belong together.

Each of your cards scores a point for every other player who picked it too.
"""

import msgspec

from lobby.engine import events
from lobby.engine.absence import Roster
from lobby.engine.contract import Rules
from lobby.engine.state import BaseState
from lobby.engine.values import IllegalMove, Move, Timer, Value, Wait, shuffled
from lobby.engine.view import BaseView, Chapter, Chat, outlook

LAID, PICKED, MIN_PLAYERS, MAX_PLAYERS = 6, 3, 2, 6


class PickCards(Move, frozen=True, tag="pick"):
    cards: tuple[int, ...]


class Choice(Value, frozen=True):
    seat: int
    cards: tuple[int, ...]


class Round(Chapter, frozen=True, kw_only=True):
    laid: tuple[int, ...]
    choices: tuple[Choice, ...]
    texts = ()


class State(BaseState, frozen=True, kw_only=True):
    rounds: int
    deck: tuple[int, ...]  # its first cards are face up
    scores: tuple[int, ...]
    choices: tuple[Choice, ...] = ()
    history: tuple[Round, ...] = ()

    @property
    def step(self):
        return f"round-{len(self.history) + 1}"

    def cards_of(self, seat):
        return next((choice.cards for choice in self.choices if choice.seat == seat), ())


class View(BaseView, frozen=True, kw_only=True):
    laid: tuple[int, ...]
    mine: tuple[int, ...]
    last: Round | None
    texts = ()


def start(setup, rng):
    return State(
        roster=Roster.of(setup.players, MIN_PLAYERS),
        pace=setup.pace,
        rounds=setup.options.get("rounds", 3),
        deck=shuffled((card.id for card in setup.cards), rng),
        scores=(0,) * setup.players,
    )


def waiting(state):
    if state.over or state.asleep:
        return []
    return [Wait(s, "pick", state.step) for s in state.roster.present if not state.cards_of(s)]


def apply(state, seat, move, rng):
    state.check_open_to(seat)
    if move.step != state.step or state.cards_of(seat):
        raise IllegalMove("stale")
    if len(move.cards) != PICKED or len({*move.cards} & {*state.deck[:LAID]}) != PICKED:
        raise IllegalMove("not_three")
    choices = (*state.choices, Choice(seat, move.cards))
    return reveal_if_all_are_in(state.but(roster=state.roster.moved(seat), choices=choices), rng)


def handle(state, event, rng):
    state = state.after(event)
    match event:
        case events.Join() if len(state.roster.remaining) > MAX_PLAYERS:
            raise IllegalMove("full")
        case events.Join():
            state = state.but(roster=state.roster.with_arrivals_seated(), scores=(*state.scores, 0))
        case events.MoveOn(timer) if timer != state.step:
            raise IllegalMove("stale")
        case events.MoveOn():
            return reveal(state, rng)
        case events.Finish():
            return state.but(winners=state.leaders(state.scores))
    return reveal_if_all_are_in(state, rng)


def expire(state, key, rng):
    late = (wait.seat for wait in waiting(state))
    return reveal(state.but(roster=state.roster.missed(late)), rng)


def reveal_if_all_are_in(state, rng):
    return state if state.over or state.asleep or waiting(state) else reveal(state, rng)


def reveal(state, rng):
    choices = tuple(choice for choice in state.choices if not state.roster.is_gone(choice.seat))
    picked, scores = [card for choice in choices for card in choice.cards], list(state.scores)
    for choice in choices:
        scores[choice.seat] += sum(picked.count(card) - 1 for card in choice.cards)
    done = Round(number=len(state.history) + 1, laid=state.deck[:LAID], choices=choices)
    return state.but(
        deck=shuffled(state.deck, rng),
        scores=tuple(scores),
        choices=(),
        history=(*state.history, done),
        winners=state.leaders(scores) if state.last_turn or done.number == state.rounds else None,
    )


def view(state, seat):
    can_pick = state.can_play(seat) and not state.cards_of(seat)
    return View(
        outlook=outlook(state, seat, state.scores, waiting(state), secret=True),
        offers={"pick": state.step} if can_pick else {},
        timer=None if state.over else state.step,
        chat=Chat(),
        laid=() if state.over else state.deck[:LAID],
        mine=state.cards_of(seat),
        last=state.history[-1] if state.history else None,
    )


def any_three(step, laid, rng):
    return PickCards(step, tuple(rng.sample(laid, PICKED)))


RULES = Rules(
    state_type=State,
    move_type=PickCards,
    min_players=MIN_PLAYERS,
    max_players=MAX_PLAYERS,
    cards_needed=lambda players: {"": LAID},
    full_deck={"": 20},
    start=start,
    apply=apply,
    handle=handle,
    expire=expire,
    timers=lambda state: [] if state.over else [Timer(state.step)],
    waiting=waiting,
    view=view,
    chapters=lambda state: state.history,
    chapter_count=lambda state: len(state.history),
    record=lambda state, texts: {
        "rounds": msgspec.json.decode(msgspec.json.encode(state.history)),
    },
    improvise=lambda state, seat, text, rng: any_three(state.step, state.deck[:LAID], rng),
)
