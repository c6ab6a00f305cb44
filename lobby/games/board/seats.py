"""The players, as a table's pages list them."""

import msgspec
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext, gettext_noop

from lobby.engine.absence import Presence
from lobby.notices import reach

from ..table import Table


class Player(msgspec.Struct, frozen=True, kw_only=True):
    seat_id: int
    number: int
    name: str
    is_host: bool
    is_bot: bool
    is_guest: bool
    is_me: bool = False
    stands_in: bool = False
    score: int | None = None
    presence: Presence = Presence.PRESENT
    awaited: bool = False
    won: bool = False
    unreachable: bool = False

    @property
    def tags(self) -> list[str]:
        tags = {
            gettext_noop("you"): self.is_me,
            gettext_noop("host"): self.is_host,
            gettext_noop("stand-in host"): self.stands_in,
            gettext_noop("winner"): self.won,
            gettext_noop("to move"): self.awaited,
            gettext_noop("away"): self.presence is Presence.AWAY,
            gettext_noop("joins next turn"): self.presence is Presence.ARRIVING,
            gettext_noop("left"): self.presence is Presence.GONE,
            gettext_noop("gets no mail or push"): self.unreachable,
        }
        return [gettext(tag) for tag, applies in tags.items() if applies]


def players_at(table: Table, names: tuple[str, ...]) -> list[Player]:
    """As an onlooker knows them."""
    outlook = table.view(None).outlook if table.state else None
    return [
        Player(
            seat_id=seat.pk,
            number=number,
            name=names[number],
            is_host=seat.user_id is not None and seat.user_id == table.game.host_id,
            stands_in=seat.user_id is not None and seat.user_id == table.game.stand_in_id,
            is_bot=seat.is_bot,
            is_guest=bool(seat.user and seat.user.is_guest),
            score=outlook.scores[number] if outlook else None,
            presence=outlook.presence[number] if outlook else Presence.PRESENT,
            awaited=bool(outlook and number in outlook.awaited),
            won=bool(outlook and number in (outlook.winners or ())),
        )
        for number, seat in enumerate(table.seats)
    ]


def unreachable_seats(table: Table) -> set[int]:
    people = {seat.pk: seat.user for seat in table.seats if seat.user and not seat.is_gone}
    muted = {seat.pk for seat in table.seats if seat.muted}
    prefetch_related_objects(list(people.values()), *reach.RELATIONS)
    return {
        seat_id
        for seat_id, user in people.items()
        if seat_id in muted or not reach.is_reachable(user)
    }
