"""A player's record: games, wins and deadlines. It holds no story, and names no table."""

from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Count, Q, Sum

from accounts.models import User
from lobby.games.models import Game, Seat

#: With fewer deadlines than this, a share says nothing.
FEWEST_DEADLINES = 10


@dataclass(frozen=True)
class Record:
    games: int
    wins: int
    kept: int
    missed: int

    @property
    def share_kept(self) -> int | None:
        """In per cent, rounded down."""
        deadlines = self.kept + self.missed
        return 100 * self.kept // deadlines if deadlines >= FEWEST_DEADLINES else None

    def meets(self, minimum: int) -> bool:
        return self.share_kept is None or self.share_kept >= minimum


def record_of(user_id: int) -> Record:
    """Of finished games alone: a count that rose during a secret ballot would betray a vote."""
    seats = Seat.objects.filter(
        user=user_id, game__status=Game.Status.FINISHED, game__practice=False
    )
    totals = seats.exclude(number=None).aggregate(
        games=Count("pk", filter=~Q(presence="gone")),
        wins=Count("pk", filter=Q(won=True)),
        kept=Sum("deadlines_kept", default=0),
        missed=Sum("deadlines_missed", default=0),
    )
    return Record(**totals)


def export(user: User) -> dict[str, Any]:
    return {"record": asdict(record_of(user.pk))}
