"""What every game's state holds, and the changes that mean the same in all of them."""

from collections.abc import Sequence
from typing import Self

from .absence import Presence, Roster
from .events import Abandon, Away, Back, ChangePace, Event, Finish, Join, LastTurn, MoveOn, Resign
from .values import IllegalMove, Pace, Value


class BaseState(Value, frozen=True, kw_only=True):
    """The base class of a game's state, which holds its secrets too."""

    roster: Roster
    pace: Pace
    last_turn: bool = False
    winners: tuple[int, ...] | None = None

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def asleep(self) -> bool:
        return not self.over and self.roster.asleep

    def joined_by(self, seat: int) -> Self:
        """The state as a seat finds it when it acts, since any move brings a player back."""
        return self.but(roster=self.roster.showed_up(seat))

    def can_play(self, seat: int | None) -> bool:
        return not self.over and seat in self.roster.contenders

    def check_open_to(self, seat: int) -> None:
        if self.over:
            raise IllegalMove("over")
        if self.roster.is_gone(seat):
            raise IllegalMove("gone")
        if seat in self.roster.arriving:
            raise IllegalMove("arriving")

    def leaders(self, scores: Sequence[int]) -> tuple[int, ...]:
        best = max((scores[seat] for seat in self.roster.contenders), default=0)
        return tuple(seat for seat in self.roster.contenders if scores[seat] == best)

    def after(self, event: Event) -> Self:
        if self.over:
            raise IllegalMove("over")
        match event:
            case Away(seat, by_host):
                return self.but(roster=self.roster.mark(seat, Presence.AWAY, by_host=by_host))
            case Back(seat):
                self.check_open_to(seat)
                return self.joined_by(seat)
            case Resign(seat):
                roster = self.roster.mark(seat, Presence.GONE)
                return self.but(roster=roster, winners=() if roster.deserted else None)
            case ChangePace(pace):
                return self.but(pace=pace)
            case Abandon():
                return self.but(winners=())
            case Join():
                return self.but(roster=self.roster.with_latecomer())
            case LastTurn():
                return self.but(last_turn=True)
            case MoveOn() if self.asleep:
                raise IllegalMove("asleep")
            case MoveOn() | Finish():
                return self  # what these mean is each game's own affair
