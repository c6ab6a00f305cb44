"""Remembering the story: aloud against one timer, or in private lists."""

from random import Random

from lobby.engine.picks import majority, most_named, repick

from . import roles
from .rounds import end_round
from .state import Cut, RecallList, Stage, State


def start_recall(state: State) -> State:
    return state.with_round(active=state.round.recallers[0]).at(Stage.RECALL)


def propose(state: State, seat: int, card: int) -> State:
    return state.with_round(proposals=repick(state.round.proposals, seat, card))


def advance_recall(state: State, rng: Random) -> State | None:
    """Turn the next card if the recallers agree, or skip a namer who is away."""
    round = state.round
    namers = roles.namers(state)
    if not namers:
        return next_namer(state) if state.roster.present_of(round.recallers) else None
    card = majority(round.proposals, len(namers))
    if card is None:
        return None
    return answer(state, card, rng)


def mark(state: State, is_right: bool, rng: Random) -> State:
    round = state.round
    card = round.cards[len(round.named)] if is_right else None
    return answer(state.with_round(flipped=False), card, rng)


def answer(state: State, card: int | None, rng: Random) -> State:
    round = state.round
    named = (*round.named, card)
    if named == round.cards or card != round.cards[len(round.named)]:
        return end_round(state, named, rng)
    return next_namer(state.with_round(named=named, proposals=()))


def next_namer(state: State) -> State:
    order = state.roster.present_of(state.roster.after(state.round.active))
    return state.with_round(active=next(seat for seat in order if seat in state.round.recallers))


def start_list(state: State, seat: int) -> State:
    return state.with_round(lists=(*state.round.lists, RecallList(seat)))


def edit_list(state: State, seat: int, **changes: object) -> State:
    lists = tuple(
        made.but(edits=made.edits + 1, **changes) if made.seat == seat else made
        for made in state.round.lists
    )
    return state.with_round(lists=lists)


def lists_are_in(state: State) -> bool:
    expected = roles.yet_to_list(state)
    if not state.asleep:  # a sleeping table does wait for those who are away
        expected = state.roster.present_of(expected)
    return not expected and not roles.listing(state.round)


def judge_lists(state: State, rng: Random) -> State:
    round = state.round
    lists = [made for seat in round.recallers if (made := round.list_of(seat))]
    named: list[int | None] = []
    for place, right in enumerate(round.cards):
        asked = [lists[place % len(lists)]] if lists and state.options.taking_turns else lists
        answers = [card for made in asked for card in made.cards[place : place + 1]]
        leading = most_named(card for card in answers if card is not None)
        named.append(right if right in leading else next(iter(leading), None))
        if named[-1] != right:
            break
    if not lists:
        state = state.with_round(cut=round.cut or Cut.NO_LIST)
    elif state.options.taking_turns:
        state = state.with_round(asked=asked[0].seat)
    return end_round(state, tuple(named), rng)
