"""Why a move that is not on offer is refused."""

from lobby.engine.picks import picked_by
from lobby.engine.values import IllegalMove

from .moves import Add, AnyMove, Choose, Claim, ClaimJudge, Guess, MoreTime, Prepare, Tell, Vote
from .state import Ending, Stage, State


def why_not(state: State, seat: int, move: AnyMove) -> IllegalMove:
    if state.asleep:
        return IllegalMove("asleep")
    if isinstance(move, Prepare):
        return IllegalMove("tell_first")
    if move.step != state.step:
        return IllegalMove("turn_over")
    if state.current is None:
        return IllegalMove(why_no_claim(state, seat) if isinstance(move, Claim) else "too_early")

    turn = state.turn
    match move:
        case Claim():
            return IllegalMove("storyteller_taken", seat=turn.storyteller)
        case ClaimJudge() if turn.judge is not None:
            return IllegalMove("judge_taken", seat=turn.judge)
        case Add() if picked_by(turn.added, seat) is not None:
            return IllegalMove("added_already")
        case Vote() if state.stage is not Stage.TELL:
            return IllegalMove("own_story" if state.title else "no_ballot")
        case Guess() if state.stage is Stage.GUESS and seat in turn.captains:
            return IllegalMove("captains_do_not_vote")
    order = list(Stage)
    ahead = order.index(STAGE_OF[type(move)]) - order.index(state.stage)
    return IllegalMove("too_early" if ahead > 0 else "stage_over" if ahead < 0 else "not_yours")


def why_no_claim(state: State, seat: int) -> str:
    if state.options.ending is Ending.EVERYONE and state.stories_told(seat):
        return "told_already"
    return "barred" if seat in state.barred else "told_last"


STAGE_OF: dict[type, Stage] = {
    Tell: Stage.TELL,
    MoreTime: Stage.TELL,
    ClaimJudge: Stage.JUDGE,
    Choose: Stage.CHOOSE,
    Add: Stage.ADD,
    Guess: Stage.GUESS,
    Vote: Stage.BALLOT,
}
