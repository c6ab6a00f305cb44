"""Who takes over when someone is missing: the host's stand-in or heir, and vacant seats."""

from accounts.models import User
from lobby.engine.absence import Presence
from lobby.engine.events import Away, Resign

from ..consequences import can_be_saved_by_a_newcomer
from ..table import Table
from .locked_table import LockedTable


def settle_vacant_seats(table: LockedTable) -> None:
    """Resign each vacant seat, unless that would end a game that a newcomer could save."""
    for seat in table.vacant_seats:
        assert seat.number is not None
        if table.state.over or table.state.roster.is_gone(seat.number):
            continue
        if not can_be_saved_by_a_newcomer(table, seat.number):
            table.apply_event(Resign(seat.number))
        elif table.state.roster.is_present(seat.number):
            table.apply_event(Away(seat.number))


def players_who_can_host(table: Table) -> list[User]:
    """The users who could take over as host, those who are present first."""
    seats = sorted(table.seats, key=lambda seat: seat.presence != Presence.PRESENT)
    return [seat.user for seat in seats if seat.user and not (seat.is_gone or seat.is_vacant)]


def follow_host(table: LockedTable) -> None:
    """Give a host who is away a stand-in, and one who has left for good a successor."""
    game = table.game
    if not game.is_running or game.practice:
        game.stand_in_id = None
        return
    seat = table.seat_of(game.host_id)
    has_left = (seat.is_gone or seat.is_vacant) if seat else game.host_id is None
    if has_left and (heirs := players_who_can_host(table)):
        game.host = next((user for user in heirs if user.pk == game.stand_in_id), heirs[0])
        game.stand_in_id, seat = None, table.seat_of(game.host_id)
        table.announce("new_host", game.host)
    if seat and seat.is_away:
        appoint_stand_in(table)
    elif game.stand_in_id:
        game.stand_in_id = None
        table.announce("host_back", game.host)


def appoint_stand_in(table: LockedTable) -> None:
    present = [s.user for s in table.seats if s.user and s.presence == Presence.PRESENT]
    if table.game.stand_in_id in [user.pk for user in present]:
        return
    if present:
        table.game.stand_in_id = present[0].pk
        table.announce("stand_in", present[0])
    elif table.game.stand_in_id:
        table.game.stand_in_id = None
        table.mark_changed()
