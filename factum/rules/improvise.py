"""Random legal moves for the simulator."""

from random import Random

from . import roles
from .moves import Add, AnyMove, Choose, Claim, ClaimJudge, Guess, Tell, Vote
from .state import Choice, Side, Stage, State


def improvise(state: State, seat: int, text: int, rng: Random) -> AnyMove:
    step = state.step
    match state.stage:
        case Stage.VOLUNTEER:
            return Claim(step, rng.choice(state.hands[seat]), rng.choice([text, None]))
        case Stage.TELL:
            return Tell(step, text)
        case Stage.JUDGE:
            return ClaimJudge(step)
        case Stage.CHOOSE:
            return Choose(step, rng.choice(list(Side)))
        case Stage.ADD:
            return Add(step, rng.choice(state.hands[seat]))
        case Stage.GUESS:
            # Split guessers join someone else's card, and so come to agree.
            choices = state.turn.guesses if roles.is_split(state) else state.turn.table
            return Guess(step, rng.choice([choice.card for choice in choices]))
        case Stage.BALLOT:
            return Vote(step, rng.choice(list(Choice)))
