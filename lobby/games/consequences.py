"""What an action would really do at a table, so that a page can say so beforehand.

The answers come from running the rules on a copy of the state, and tell nothing secret.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.http.confirmations import fingerprint, has_changed
from accounts.languages.lists import joined
from lobby.engine.events import Event, Finish, Join, Resign
from lobby.engine.log import Happened, advance
from lobby.engine.values import IllegalMove

from .table import Table


def state_after(table: Table, *events: Event) -> Any:
    """The state if these events happened now. None if the rules would refuse one."""
    state, game = table.state, table.game
    try:
        for number, event in enumerate(events, game.move_count):
            state = advance(table.rules, state, Happened(event), game.seed, number)
    except IllegalMove:
        return None
    return state


def people_among(table: Table, numbers: Sequence[int]) -> list[int]:
    """The seats, of these, that are people's.

    A number beyond the table's seats is a newcomer's, who may be a bot.
    """
    seats = table.seats
    return [n for n in numbers if n < len(seats) and not (seats[n].is_bot or seats[n].is_vacant)]


def is_abandoned(table: Table, state: Any) -> bool:
    return state.winners == () or not people_among(table, state.roster.remaining)


def can_be_saved_by_a_newcomer(table: Table, number: int) -> bool:
    """Whether the game would end without this player, and go on if another joined first."""
    if not table.game.is_running or not is_abandoned(table, state_after(table, Resign(number))):
        return False
    with_newcomer = state_after(table, Join(), Resign(number))
    return with_newcomer is not None and not is_abandoned(table, with_newcomer)


def foresee(table: Table, event: Event) -> list[str]:
    """Sentences for what this event would cost. None of them if the game would just go on."""
    after = state_after(table, event) if table.game.is_running else None
    if after is None:
        return []
    if is_abandoned(table, after):
        return [_("Too few players would be left, so the game ends with no winner.")]
    sentences: list[str] = []
    # Where it is a secret who has moved, what happens next would give that away.
    if isinstance(event, Finish) or not hides_who_has_moved(table):
        views = table.view(None), table.rules.view(after, None)
        sentences += table.kind.foresee(*views, table.names)
        # A turn that ends is scored, and its points would tell whether a guess is right.
        count = table.rules.chapter_count
        if after.over and count(after) == count(table.state):
            winners = joined(table.names[seat] for seat in after.winners)
            return [*sentences, _("The game ends, and is won by %(names)s.") % {"names": winners}]
    if not table.game.asleep and (
        after.roster.asleep or not people_among(table, after.roster.present)
    ):
        sentences.append(_("The table falls asleep: no one can play until enough are back."))
    return sentences


def hides_who_has_moved(table: Table) -> bool:
    someone_must = any(wait.must for wait in table.rules.waiting(table.state))
    return someone_must and not table.view(None).outlook.awaited


def check_foreseen(table: Table, event: Event, agreed: str) -> None:
    """Refuse an action that would now cost something other than its page said."""
    if agreed and has_changed(foresee(table, event), agreed):
        raise IllegalMove("unforeseen")


@dataclass(frozen=True)
class Confirmation:
    """What a page shows beside the button for an event."""

    consequences: list[str]
    can_be_replaced: bool  # a newcomer would save the game

    @classmethod
    def of(cls, table: Table, event: Event) -> "Confirmation":
        replaceable = isinstance(event, Resign) and can_be_saved_by_a_newcomer(table, event.seat)
        return cls(foresee(table, event), replaceable)

    @property
    def foreseen(self) -> str:
        return fingerprint(self.consequences)
