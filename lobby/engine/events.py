"""What the platform tells the rules, besides moves and timers."""

from .values import Pace, Tagged


class Away(Tagged, frozen=True, tag="away", omit_defaults=True):
    seat: int
    by_host: bool = False  # the host goes on without them


class Back(Tagged, frozen=True, tag="back"):
    seat: int


class Resign(Tagged, frozen=True, tag="resign"):
    seat: int


class ChangePace(Tagged, frozen=True, tag="pace"):
    pace: Pace


class Abandon(Tagged, frozen=True, tag="abandon"):
    """The game ends with no winner."""


class Join(Tagged, frozen=True, tag="join"):
    """A latecomer takes the next seat number."""


class MoveOn(Tagged, frozen=True, tag="move_on", omit_defaults=True):
    """The stage of this timer ends as if its deadline had passed, but no one has missed.

    With `told`, what was being told aloud counts as told, and that is the id of its text.
    """

    timer: str
    told: int | None = None


class LastTurn(Tagged, frozen=True, tag="last_turn"):
    pass


class Finish(Tagged, frozen=True, tag="finish"):
    pass


Event = Away | Back | Resign | ChangePace | Abandon | Join | MoveOn | LastTurn | Finish
