"""The banner that asks whether someone on a new device is who they say."""

import msgspec
from django.utils import timezone

from accounts.models import Claim
from accounts.signin import claims

from ..models import Game, Seat
from ..player_names import likeness
from ..regions import Region
from ..table import Table, Viewer
from .context import BoardContext


class Claimant(msgspec.Struct, frozen=True):
    id: int
    name: str
    number: str
    #: The id and the name of each seat that could be theirs.
    seats: tuple[tuple[int, str], ...]

    @property
    def has_one_match(self) -> bool:
        return [likeness(name) for _seat, name in self.seats] == [likeness(self.name)]


class Claims(Region, frozen=True):
    template = "games/board/claims.jinja"
    #: One at a time, to leave room for the game.
    claimant: Claimant


def place_of(slug: str) -> str:
    return f"table:{slug}"


def waiting_at(game: Game) -> list[Claim]:
    if game.claims_until is None or game.claims_until < timezone.now():
        return []
    return list(claims.waiting_at(place_of(game.slug))[: claims.MOST_SHOWN])


def may_vouch(table: Table, viewer: Viewer, seat: Seat) -> bool:
    """The host answers for the guests, and any other player for a host who is a guest."""
    if not viewer.user or seat.user_id == viewer.user_id:
        return False
    if seat.user_id == table.game.host_id:
        return viewer.seat is not None and not viewer.seat.is_gone
    return viewer.is_host


def seats_for(table: Table, viewer: Viewer, claim: Claim) -> list[tuple[Seat, str]]:
    """The guests of that name for whom this viewer may vouch. For a name that none has, any."""
    guests = [
        (seat, name)
        for seat, name in zip(table.seats, table.names, strict=True)
        if seat.user and seat.user.is_guest and seat.user.is_active and not seat.removed
    ]
    said = likeness(claim.name)
    named = [(s, name) for s, name in guests if said in (likeness(s.name), likeness(str(s.user)))]
    return [(seat, name) for seat, name in named or guests if may_vouch(table, viewer, seat)]


def claims_for(context: BoardContext, waiting: list[Claim]) -> Claims | None:
    claimants = tuple(
        Claimant(claim.pk, claim.name, claim.number, tuple((s.pk, name) for s, name in seats))
        for claim in waiting
        if (seats := seats_for(context.table, context.viewer, claim))
    )
    return Claims(context.info, claimants[0]) if claimants else None
