"""What every game's view holds. A view is built from what its seat may know, and nothing else."""

from collections.abc import Sequence

from .absence import Presence
from .state import BaseState
from .values import Value, Wait


class Chat(Value, frozen=True):
    """How the chat stands for a seat.

    New messages are filed under `topic`; those under `hidden_topic` are not shown for now.
    """

    silence: str | None = None
    topic: str = ""
    hidden_topic: str | None = None


class Outlook(Value, frozen=True):
    """The part of a view that is the same in every game: scores, presence and who is awaited."""

    seat: int | None
    presence: tuple[Presence, ...]
    scores: tuple[int, ...]
    asleep: bool
    last_turn: bool
    winners: tuple[int, ...] | None
    wait: Wait | None
    awaited: tuple[int, ...]
    away_by_host: bool = False  # the host went on without this seat


class BaseView(Value, frozen=True, kw_only=True):
    """The base class of a game's view: what one seat, or an onlooker, may know."""

    outlook: Outlook
    offers: dict[str, str]  # the kinds of move open to this seat, and the step that each answers
    timer: str | None  # the key of the clock that this seat is shown
    chat: Chat

    @property
    def texts(self) -> tuple[int | None, ...]:
        """The ids of the texts that this seat may read."""
        raise NotImplementedError


class Chapter(Value, frozen=True, kw_only=True):
    """A turn or round that has been revealed to the whole table."""

    number: int

    @property
    def texts(self) -> tuple[int | None, ...]:
        raise NotImplementedError


def outlook(
    state: BaseState,
    seat: int | None,
    scores: Sequence[int],
    waits: Sequence[Wait],
    *,
    secret: bool = False,
) -> Outlook:
    """Build a seat's `Outlook`. With `secret`, a seat learns of its own wait alone."""
    return Outlook(
        seat=seat,
        presence=tuple(attendance.presence for attendance in state.roster.seats),
        scores=tuple(scores),
        asleep=state.asleep,
        last_turn=state.last_turn,
        winners=state.winners,
        wait=next((wait for wait in waits if wait.seat == seat), None),
        awaited=() if secret else tuple(wait.seat for wait in waits if wait.must),
        away_by_host=seat is not None and state.roster.seats[seat].by_host,
    )
