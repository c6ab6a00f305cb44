"""Fills the seat of a player who leaves. Pass each to `submit()`."""

from accounts.models import SiteRules, User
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
    Seat.objects.filter(pk=seat_id).update(replaced=True)


def resign_for_a_bot(table: LockedTable, user: User) -> None:
    number = check_needs_replacing(table, table.require_viewer(user).seat)
    seat_a_bot(table, user)
    table.apply_event(Resign(number))
    table.game.seats.filter(number=number).update(replaced=True)
    table.announce("resigned", user)


def fill_seat(table: LockedTable, host: User, seat_id: int, by: str) -> None:
    """Bring in a bot for a player who has left, or offer their seat to anyone on the site."""
    table.require_host(host)
    game = table.game
    seat = next((s for s in table.seats if s.pk == seat_id and s.is_gone and not s.replaced), None)
    if seat is None or not game.is_running or table.free_seats <= game.open_seats:
        raise IllegalMove("no_vacancy")
    if by == "bot":
        seat_a_bot(table, host)
    elif game.group_kind or game.practice or not SiteRules.current().public_list:
        raise IllegalMove("no_vacancy")
    elif consequences.state_after(table, Join()) is None:
        raise IllegalMove("no_cards_for_more")
    else:
        game.open_seats, game.locked = game.open_seats + 1, False
        table.announce("seat_offered", host)
    seat.replaced = True
    seat.save(update_fields=["replaced"])
