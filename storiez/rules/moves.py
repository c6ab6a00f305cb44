"""The moves of Storiez. A `text` is the id of a stored passage."""

from lobby.engine.values import Move


class Announce(Move, frozen=True, tag="announce"):
    text: int | None = None


class TurnCard(Move, frozen=True, tag="turn"):
    pass


class Write(Move, frozen=True, tag="write"):
    text: int | None = None


class MoreTime(Move, frozen=True, tag="more_time"):
    pass


class EndStory(Move, frozen=True, tag="end"):
    pass


class Cover(Move, frozen=True, tag="cover"):
    """Next, while catching up."""


class StartTimer(Move, frozen=True, tag="start"):
    pass


class Name(Move, frozen=True, tag="name"):
    """Propose, name or list the next card. In a list, None leaves the place blank."""

    card: int | None


class Flip(Move, frozen=True, tag="flip"):
    """Turn the next card of a self-marked recall, once its name has been said."""


class Mark(Move, frozen=True, tag="mark"):
    right: bool


class Unlist(Move, frozen=True, tag="unlist"):
    """Take the last name off one's list."""


class HandIn(Move, frozen=True, tag="hand_in", omit_defaults=True):
    """`last` is a card to add to the list first."""

    last: int | None = None


AnyMove = (
    Announce
    | TurnCard
    | Write
    | MoreTime
    | EndStory
    | Cover
    | StartTimer
    | Name
    | Flip
    | Mark
    | Unlist
    | HandIn
)
