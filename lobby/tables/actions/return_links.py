"""The host gives a guest who has lost their device a new way to their seat."""

from accounts import guests
from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks import memberships
from lobby.games.actions import host_seats
from lobby.games.transaction.locked_table import LockedTable

from .moderation import hand_over_reports


def issue(table: LockedTable, host: User, seat_id: int) -> None:
    """Give a guest's seat a new return link.

    The seat passes to a new guest, so the link opens none of the old one's other tables.
    """
    seat = host_seats.other_seat(table, host, seat_id)
    if table.game.is_in_event:  # the event's own page gives back the place at the event too
        raise IllegalMove("in_event")
    old = seat.user
    if old is None or not old.is_guest or not old.is_active or seat.asking:
        raise IllegalMove("not_a_guest")
    new = guests.new_guest(old.name, old.time_zone, language=old.language)
    memberships.hand_over(table, old, new)
    hand_over_reports(old, new, game=table.game)
    old.return_key = guests.new_key()
    old.save(update_fields=["return_key"])
    table.announce("new_link", new)
