"""Fills the seat of a player without whom too few would be left. Pass each to `submit()`."""

from accounts.models import User
from lobby.engine.events import Join, Resign
from lobby.engine.values import IllegalMove
from lobby.games import consequences
from lobby.games.actions import host_seats
from lobby.games.models import Seat
from lobby.games.transaction.locked_table import LockedTable

from . import gathering, latecomers


def check_needs_replacing(table: LockedTable, seat: Seat | None) -> int:
    if seat is None or seat.number is None:
        raise IllegalMove("no_vacancy")
    if not consequences.can_be_saved_by_a_newcomer(table, seat.number):
        raise IllegalMove("no_vacancy")
    return seat.number


def seat_a_bot(table: LockedTable, user: User) -> None:
    table.apply_event(Join())
    gathering.new_bot(table, number=len(table.seats))
    table.announce("bot_joined", user)


def replace(table: LockedTable, host: User, seat_id: int, latecomer_id: int | None) -> None:
    """Remove a player, and give their seat to a latecomer or else to a bot."""
    check_needs_replacing(table, host_seats.other_seat(table, host, seat_id))
    if latecomer_id is None:
        seat_a_bot(table, host)
    else:
        latecomers.bring_in(table, latecomers.asker(table, latecomer_id))
    host_seats.remove(table, host, seat_id)


def resign_for_a_bot(table: LockedTable, user: User) -> None:
    number = check_needs_replacing(table, table.require_viewer(user).seat)
    seat_a_bot(table, user)
    table.apply_event(Resign(number))
    table.announce("resigned", user)
