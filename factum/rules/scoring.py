"""Who gets which points, and who has won."""

from collections.abc import Iterable

from lobby.engine.values import put

from .roles import voters
from .state import TITLE_POINTS, Award, Choice, Ending, Reason, State, Tally, Title


def pay(state: State, awards: Iterable[Award]) -> State:
    paid = tuple(a for a in awards if a.points < 0 or not state.roster.is_gone(a.seat))
    scores = state.scores
    for award in paid:
        scores = put(scores, award.seat, scores[award.seat] + award.points)
    return state.but(scores=scores).with_turn(awards=state.turn.awards + paid)


def score_guess(state: State, chosen: int | None) -> State:
    turn = state.turn
    assert turn.guessing is not None
    found = chosen == turn.story_card
    winning = turn.guessing if found else turn.guessing.other
    awards = [Award(seat, Reason.TEAM, 1) for seat in turn.team(winning)]
    if (captain := turn.captain(winning)) is not None:
        awards.append(Award(captain, Reason.CAPTAIN, 1))
    awards += [Award(pick.seat, Reason.DECOY, 1) for pick in turn.added if pick.card == chosen]
    return pay(state.with_turn(chosen=chosen), awards)


def score_ballot(state: State) -> State:
    turn, title = state.turn, state.title
    if title is None:
        return state.but(title=Title(turn.storyteller, turn.story, paid=False))

    choices = [ballot.choice for ballot in turn.ballots if ballot.seat in voters(state)]
    tally = Tally(choices.count(Choice.NEW), choices.count(Choice.REIGNING), title.teller)
    state = state.with_turn(tally=tally)
    if tally.new > tally.reigning:
        awards = [Award(title.teller, Reason.TITLE_LOST, -TITLE_POINTS)] if title.paid else []
        awards.append(Award(turn.storyteller, Reason.TITLE_WON, TITLE_POINTS))
        paid = not state.roster.is_gone(turn.storyteller)
        return pay(state.but(title=Title(turn.storyteller, turn.story, paid)), awards)
    if tally.reigning > tally.new and not title.paid and not state.roster.is_gone(title.teller):
        awards = [Award(title.teller, Reason.TITLE_KEPT, TITLE_POINTS)]
        return pay(state.but(title=title.but(paid=True)), awards)
    return state


def lowest_score(state: State) -> int:
    """The lowest score, without the points of a turn under way, which may yet be void."""
    scores = unpay(state).scores if state.current else state.scores
    return min((scores[seat] for seat in state.roster.contenders), default=0)


def unpay(state: State) -> State:
    """Take back the points of a turn that turns out to be void."""
    scores = state.scores
    for award in state.turn.awards:
        scores = put(scores, award.seat, scores[award.seat] - award.points)
    return state.but(scores=scores)


def is_decided(state: State) -> bool:
    if state.options.ending is Ending.EVERYONE:
        return all(state.stories_told(seat) for seat in state.roster.present)
    return any(state.scores[seat] >= state.options.target for seat in state.roster.contenders)
