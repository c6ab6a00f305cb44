"""Fills the seat of a player without whom too few would be left. Pass each to `submit()`."""

from accounts.models import User
from lobby.engine.events import Join, Resign
from lobby.engine.values import IllegalMove
from lobby.games import consequences
from lobby.games.actions import host_seats
from lobby.games.models import Seat
from lobby.games.transaction.locked_table import Sitting

from . import gathering, latecomers


def check_needs_replacing(sitting: Sitting, seat: Seat | None) -> int:
    if seat is None or seat.number is None:
        raise IllegalMove("no_vacancy")
    if not consequences.can_be_saved_by_a_newcomer(sitting, seat.number):
        raise IllegalMove("no_vacancy")
    return seat.number


def seat_a_bot(sitting: Sitting, user: User) -> None:
    sitting.happen(Join())
    gathering.new_bot(sitting, number=len(sitting.seats))
    sitting.announce("bot_joined", user)


def replace(sitting: Sitting, host: User, seat_id: int, latecomer_id: int | None) -> None:
    """Remove a player, and give their seat to a latecomer or else to a bot."""
    check_needs_replacing(sitting, host_seats.other_seat(sitting, host, seat_id))
    if latecomer_id is None:
        seat_a_bot(sitting, host)
    else:
        latecomers.bring_in(sitting, latecomers.asker(sitting, latecomer_id))
    host_seats.remove(sitting, host, seat_id)


def resign_for_a_bot(sitting: Sitting, user: User) -> None:
    number = check_needs_replacing(sitting, sitting.admit(user).seat)
    seat_a_bot(sitting, user)
    sitting.happen(Resign(number))
    sitting.announce("resigned", user)
