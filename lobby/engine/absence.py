"""Who is at the table. Rules count only the seats that are present."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Self

from .values import Value, put

MISSES_UNTIL_AWAY = 2


class Presence(StrEnum):
    PRESENT = "present"
    AWAY = "away"
    GONE = "gone"
    ARRIVING = "arriving"  # joined late, and comes in at the next turn


class Attendance(Value, frozen=True):
    presence: Presence = Presence.PRESENT
    misses: int = 0
    by_host: bool = False  # away because the host went on without them


class Roster(Value, frozen=True, dict=True):
    """Who is present, away, arriving or gone, and how many must be present."""

    needed: int
    seats: tuple[Attendance, ...]

    @classmethod
    def of(cls, players: int, needed: int) -> Self:
        return cls(needed, (Attendance(),) * players)

    @property
    def everyone(self) -> range:
        return range(len(self.seats))

    @cached_property  # every view asks several times
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.everyone if self.is_present(seat))

    @property
    def remaining(self) -> tuple[int, ...]:
        """Those who are here or may yet return."""
        return tuple(seat for seat in self.everyone if not self.is_gone(seat))

    @property
    def arriving(self) -> tuple[int, ...]:
        return tuple(s for s in self.everyone if self.seats[s].presence is Presence.ARRIVING)

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """Those who can win."""
        seated = (Presence.PRESENT, Presence.AWAY)
        return tuple(seat for seat in self.everyone if self.seats[seat].presence in seated)

    @property
    def asleep(self) -> bool:
        return len(self.present) < self.needed

    @property
    def deserted(self) -> bool:
        return len(self.remaining) < self.needed

    def is_present(self, seat: int) -> bool:
        return self.seats[seat].presence is Presence.PRESENT

    def is_gone(self, seat: int) -> bool:
        return self.seats[seat].presence is Presence.GONE

    def present_of(self, seats: Iterable[int]) -> tuple[int, ...]:
        present = self.present
        return tuple(seat for seat in seats if seat in present)

    def after(self, seat: int) -> tuple[int, ...]:
        """All seats in playing order, ending with this one."""
        return (*self.everyone[seat + 1 :], *self.everyone[: seat + 1])

    def mark(self, seat: int, presence: Presence, *, by_host: bool = False) -> Self:
        """Set a seat's presence and forget its misses. Gone is for good."""
        if self.is_gone(seat) or (seat in self.arriving and presence is not Presence.GONE):
            return self
        return self.but(seats=put(self.seats, seat, Attendance(presence, by_host=by_host)))

    def with_latecomer(self) -> Self:
        return self.but(seats=(*self.seats, Attendance(Presence.ARRIVING)))

    def with_arrivals_seated(self) -> Self:
        seats = (Attendance() if a.presence is Presence.ARRIVING else a for a in self.seats)
        return self.but(seats=tuple(seats))

    def moved(self, seat: int) -> Self:
        return self.mark(seat, Presence.PRESENT)

    def showed_up(self, seat: int) -> Self:
        """Mark a seat present. Unlike `moved`, this leaves a present seat's misses as they are."""
        return self if self.is_present(seat) else self.moved(seat)

    def missed(self, missing: Iterable[int]) -> Self:
        seats = self.seats
        for seat in self.present_of(missing):
            misses = seats[seat].misses + 1
            presence = Presence.AWAY if misses >= MISSES_UNTIL_AWAY else Presence.PRESENT
            seats = put(seats, seat, Attendance(presence, misses))
        return self.but(seats=seats)
