"""Inventing the story: turning cards, adding passages, passing the turn, ending."""

from lobby.engine.values import Pace, put, without

from .state import Cut, Passage, Stage, State


def turn_card(state: State, seat: int) -> State:
    pile = (*state.round.pile, Passage(seat, state.subjects[0]))
    state = state.but(subjects=state.subjects[1:]).with_round(pile=pile)
    return mark_seen(state, seat, len(pile)).at(Stage.PASSAGE)


def write(state: State, text: int | None) -> State:
    *covered, top = state.round.pile
    return pass_turn(state.with_round(pile=(*covered, top.but(text=text))))


def skip(state: State, why: Cut | None) -> State:
    """Pass the turn of someone who has not finished it. A card that they turned stays."""
    if state.round.stage is Stage.PASSAGE:
        *covered, top = state.round.pile
        state = state.with_round(pile=(*covered, top.but(cut=why)))
    return pass_turn(state)


def announce(state: State, text: int | None) -> State:
    return state.with_round(theme=text).at(Stage.TURN)


def mark_seen(state: State, seat: int, cards: int) -> State:
    return state.with_round(seen=put(state.round.seen, seat, cards))


def pass_turn(state: State) -> State:
    round = state.round
    following = state.roster.present_of(state.roster.after(round.active))[0]
    state = state.with_round(active=following, turns=round.turns + 1)
    return state.at(Stage.THEME if round.stage is Stage.THEME else Stage.TURN)


def end_story(state: State, challenger: int) -> State:
    recallers = without(state.roster.present_of(state.roster.after(challenger)), challenger)
    state = state.with_round(challenger=challenger, recallers=recallers)
    return state.at(Stage.READY if state.round.pace is Pace.LIVE else Stage.LISTS)
