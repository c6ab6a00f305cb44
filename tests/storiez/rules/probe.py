"""Storiez, for the properties that every game must have. See tests/lobby/engine/chaos.py."""

from itertools import product
from typing import get_args

from lobby.engine.values import Pace, shuffled
from storiez.rules import moves
from storiez.rules.state import Stage

OPTIONS = [
    {"taking_turns": taking_turns, "themes": themes, "seconds": seconds}
    for taking_turns, themes, seconds in product((False, True), (False, True), (30, 300))
] + [{"taking_turns": False, "themes": True, "seconds": 30, "self_marked": True}]
MOVES = {move.__struct_config__.tag: move for move in get_args(moves.AnyMove)}


def decks(players):
    just_enough = {"theme": players % 3, "subject": 4 * players + 10}
    return [just_enough, {"theme": 10, "subject": 50}, {"theme": 1, "subject": 10}]


def cards_in_use(setup):
    return [card.id for card in setup.cards if card.kind == "subject" or setup.options["themes"]]


def cards_in(state):
    theme = [] if state.round.theme_card is None else [state.round.theme_card]
    pile = [passage.card for passage in state.round.pile]
    rewards = sum(state.rewards, ())
    if state.rewards_stay:  # those that were won before a latecomer came are still out of play
        rewards = set(rewards) - {*state.subjects, *pile}
    return [*state.subjects, *pile, *rewards, *theme, *state.themes, *state.used_themes]


def any_move(state, seat, kind, step, text, rng):
    if kind == "name":
        blank = [None] if state.round.stage is Stage.LISTS else []
        return moves.Name(step, rng.choice([*state.round.cards, *state.subjects[:1], *blank]))
    if kind == "mark":
        return moves.Mark(step, rng.random() < 0.8)
    if kind in ("announce", "write"):
        return MOVES[kind](step, rng.choice([text, None]))
    return MOVES[kind](step)


def may_repeat(before, seat, move, after):
    return move.kind == "name" and any(p.seat == seat for p in after.round.proposals)


def is_secret(before, move, after):
    in_a_list = before.round.stage is Stage.LISTS and move.kind in ("start", "name", "unlist")
    return in_a_list or move.kind == "cover"


def scramble(state, seat, rng):
    round = state.round
    open_cards, open_texts = open_places(state, seat)
    covered = [p.card for place, p in enumerate(round.pile) if place not in open_cards]
    unseen = list(shuffled((*covered, *state.subjects), rng))
    pile = tuple(
        passage.but(
            card=passage.card if place in open_cards else unseen.pop(),
            text=passage.text if place in open_texts else passage.text and -passage.text,
        )
        for place, passage in enumerate(round.pile)
    )
    lists = tuple(
        made if made.seat == seat else made.but(cards=shuffled(round.cards[1:], rng), edits=99)
        for made in round.lists
    )
    state = state.but(subjects=tuple(unseen), themes=shuffled(state.themes, rng))
    return state.with_round(pile=pile, lists=lists)


def open_places(state, seat):
    """The places in the pile whose card, and whose passage, a seat may be sent."""
    round, cards, texts = state.round, set(), set()
    if round.challenger is None:
        cards.add(len(round.pile) - 1)
        told = [place for place, p in enumerate(round.pile) if p.text is not None]
        texts.update(told[-1:])
    if round.flipped:
        cards.add(len(round.named))
    may_act = seat is not None and (round.challenger is None or seat in round.recallers)
    if round.pace is Pace.CORRESPONDENCE and may_act and not round.list_of(seat):
        cards.add(round.seen[seat])
        texts.add(round.seen[seat])
    return cards, texts
