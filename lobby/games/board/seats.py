"""The regions that list the players."""

from collections.abc import Iterable, Sequence

import msgspec
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext, gettext_noop
from msgspec.structs import replace

from lobby.engine.absence import Presence
from lobby.notices import reach

from ..regions import Region, Regions, TableInfo
from ..registry import Team, TurnSummary
from ..table import Table, Viewer


class Player(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    """A seat as the list of players shows it."""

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


class Seats(Region, frozen=True, kw_only=True):
    """The row of portraits, in teams. Those who are in none make a last one, with no name."""

    template = "games/board/seats.jinja"
    teams: tuple[Team, ...]
    empty_seats: int


class Nameplate(Region, frozen=True):
    """A player's portrait and name, which outlast the marks and the score beside them."""

    template = "games/board/parts/nameplate.jinja"
    seat: int


class SeatRow(Region, frozen=True, kw_only=True):
    """One player. It is a region of its own, since most moves change one seat or two."""

    template = "games/board/player.jinja"
    player: Player
    role: str
    is_done: bool
    is_crowned: bool


class Scores(Region, frozen=True, kw_only=True):
    """The drawer with everyone's whole name, the highest score first."""

    template = "games/board/scores.jinja"
    players: tuple[Player, ...]
    goal: str
    max_seats: int


def seats(table: Table, turn: TurnSummary, info: TableInfo, players: Sequence[Player]) -> Regions:
    """The regions of the players, as they are for a viewer who is none of them."""
    here = [player for player in players if player.presence is not Presence.GONE]
    empty_seats = table.rules.min_players - len(here) if table.game.is_open else 0
    # Without who is awaited, which would send the list again at every move.
    ranked = sorted((replace(p, awaited=False) for p in players), key=lambda p: -(p.score or 0))
    return {
        "seats": Seats(info, teams=in_teams(here, turn.teams), empty_seats=max(0, empty_seats)),
        "scores": Scores(
            info, players=tuple(ranked), goal=turn.goal, max_seats=table.game.max_seats
        ),
        **{f"name-{player.number}": Nameplate(info, player.number) for player in players},
        **seat_rows(turn, info, here),
    }


def seat_rows(turn: TurnSummary, info: TableInfo, players: Iterable[Player]) -> Regions:
    return {
        f"seat-{player.number}": SeatRow(
            info,
            player=player,
            role=turn.roles.get(player.number, ""),
            is_done=player.number in turn.done,
            is_crowned=player.number == turn.crowned,
        )
        for player in players
    }


def in_teams(players: Sequence[Player], teams: Sequence[Team]) -> tuple[Team, ...]:
    numbers = [player.number for player in players]
    placed = [team._replace(seats=tuple(n for n in team.seats if n in numbers)) for team in teams]
    rest = tuple(n for n in numbers if not any(n in team.seats for team in teams))
    return tuple(team for team in (*placed, Team("", rest)) if team.seats)


def players_for(table: Table, viewer: Viewer, players: Sequence[Player]) -> tuple[Player, ...]:
    """Add what only this viewer knows to an onlooker's list of the players."""
    if viewer.is_host and not table.game.is_live and not table.game.is_finished:
        unreachable = unreachable_seats(table)
        players = [replace(p, unreachable=p.seat_id in unreachable) for p in players]
    mine = viewer.seat.pk if viewer.seat else None
    return tuple(replace(p, is_me=True) if p.seat_id == mine else p for p in players)


def players_at(table: Table, names: tuple[str, ...]) -> list[Player]:
    """The players as an onlooker knows them."""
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
