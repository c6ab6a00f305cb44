"""Trio, for the properties that every game must have. See tests/lobby/engine/chaos.py."""

from lobby.engine.values import shuffled

from . import LAID, PICKED, any_three

OPTIONS = [{"rounds": 12}, {"rounds": 30}]


def decks(players):
    return [{"": size} for size in (LAID, LAID + 1, 12, 20)]  # its games are short, so more of them


def cards_in_use(setup):
    return [card.id for card in setup.cards]


def cards_in(state):
    return state.deck


def any_move(state, seat, kind, step, text, rng):
    return any_three(step, state.deck[:LAID], rng)


def may_repeat(before, seat, move, after):
    return False


def is_secret(before, move, after):
    return before.history == after.history


def scramble(state, seat, rng):
    laid = state.deck[:LAID]
    choices = tuple(
        choice if choice.seat == seat else choice.but(cards=tuple(rng.sample(laid, PICKED)))
        for choice in state.choices
    )
    return state.but(deck=laid + shuffled(state.deck[LAID:], rng), choices=choices)
