"""Who is at the table, as the host decides. Each takes the locked table: pass it to `submit()`."""

from accounts.models import User
from lobby.engine import events
from lobby.engine.absence import Presence
from lobby.engine.values import IllegalMove

from .. import consequences
from ..models import Seat, new_token
from ..notifications import queue
from ..sockets import broadcast
from ..transaction.locked_table import LockedTable


def other_seat(table: LockedTable, host: User, seat_id: int) -> Seat:
    table.require_host(host)
    for seat in table.all_seats:
        if seat.pk == seat_id and seat.user != host and not seat.removed:
            if seat.user_id and seat.user_id == table.game.host_id:
                raise IllegalMove("not_for_stand_in")
            return seat
    raise IllegalMove("no_such_player")


def hand_on(table: LockedTable, host: User, seat_id: int) -> None:
    seat = other_seat(table, host, seat_id)
    if table.game.is_in_event:
        raise IllegalMove("in_event")
    if host.pk != table.game.host_id:
        raise IllegalMove("not_for_stand_in")
    if seat.user is None or seat.asking or seat.presence != Presence.PRESENT:
        raise IllegalMove("cannot_host")
    table.game.host, table.game.stand_in = seat.user, None
    table.announce("new_host", seat.user)
    if table.viewer(host.pk) is None:  # they had no seat, and could go on watching by the link
        change_screen_link(table, None)
    broadcast.after_commit(broadcast.recheck, table.game.pk, host.pk)


def remove(table: LockedTable, host: User, seat_id: int, foreseen: str = "") -> None:
    seat = other_seat(table, host, seat_id)
    if table.game.is_finished:
        raise IllegalMove("over")
    if seat.number is not None and not seat.is_gone:
        consequences.check_foreseen(table, events.Resign(seat.number), foreseen)
        table.apply_event(events.Resign(seat.number))
    if seat.is_bot and seat.number is None:
        table.all_seats.remove(seat)
        seat.delete()
    else:
        seat.removed = True
        seat.save(update_fields=["removed"])
        queue.tell_removed(table, seat)
    if seat.user and seat.user.is_active and not seat.asking:
        table.announce("removed", seat.user)
        if table.game.messages.filter(event__in=("new_host", "stand_in")).exists():
            change_screen_link(table, None)  # they may have been the host, and seen it
    elif seat.is_vacant:
        table.announce("departed", None)
    elif seat.is_bot and table.state:
        table.announced.append("removed")  # the reason, if this ends the game
    table.mark_changed()
    broadcast.after_commit(broadcast.recheck, table.game.pk, seat.user_id)


def prepare_to_finish(table: LockedTable, host: User, foreseen: str) -> None:
    """Check what the host agreed to. With a vacant seat too few are left, so this ends the game."""
    table.require_host(host)
    if vacant := table.vacant_seats:
        remove(table, host, vacant[0].pk)
    else:
        consequences.check_foreseen(table, events.Finish(), foreseen)


def rename(table: LockedTable, host: User, seat_id: int, name: str) -> None:
    seat = other_seat(table, host, seat_id)
    seat.nickname = name
    seat.save(update_fields=["nickname"])
    if seat.user:
        table.announce("renamed", seat.user)
    table.mark_changed()


def set_screen(table: LockedTable, host: User, wanted: bool) -> None:
    """Make a new screen link, or revoke it. Either ends the old one."""
    table.require_host(host)
    change_screen_link(table, new_token() if wanted else None)


def ensure_screen(table: LockedTable, host: User) -> None:
    """Make a screen link, unless the table has one."""
    table.require_host(host)
    if table.game.screen_link is None:
        change_screen_link(table, new_token())


def change_screen_link(table: LockedTable, token: str | None) -> None:
    table.game.screen_link = token
    table.mark_changed()
    broadcast.after_commit(broadcast.recheck, table.game.pk, None)


def set_call(table: LockedTable, host: User, url: str) -> None:
    table.require_host(host)
    table.game.call_url = url
    table.mark_changed()
