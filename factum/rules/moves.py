"""The moves of Factum. A `text` is the id of a stored story."""

from lobby.engine.values import Move

from .state import Choice, Side

# A prepared story answers no one turn.
ANY_TURN = "any"


class Claim(Move, frozen=True, tag="claim"):
    card: int
    text: int | None = None


class Tell(Move, frozen=True, tag="tell"):
    text: int | None = None


class MoreTime(Move, frozen=True, tag="more_time"):
    pass


class ClaimJudge(Move, frozen=True, tag="judge"):
    pass


class Choose(Move, frozen=True, tag="choose"):
    guessing: Side


class Add(Move, frozen=True, tag="add"):
    """Before the judge has chosen, this sets the card aside; None takes it back."""

    card: int | None


class Guess(Move, frozen=True, tag="guess"):
    card: int


class Vote(Move, frozen=True, tag="vote"):
    choice: Choice | None


class Prepare(Move, frozen=True, tag="prepare"):
    """Mark a story ready for a card. With no card it goes back to being a draft."""

    card: int | None
    text: int | None = None


AnyMove = Claim | Tell | MoreTime | ClaimJudge | Choose | Add | Guess | Vote | Prepare
