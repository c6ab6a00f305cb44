"""Who is at the table, as the host decides. Each takes the locked table: pass it to `submit()`."""

from accounts.models import User
from lobby.engine import events
from lobby.engine.absence import Presence
from lobby.engine.values import IllegalMove

from .. import consequences
from ..models import Seat, new_token
from ..notifications import queue
from ..sockets import broadcast
from ..transaction.locked_table import Sitting


def other_seat(sitting: Sitting, host: User, seat_id: int) -> Seat:
    sitting.admit(host, as_host=True)
    for seat in sitting.all_seats:
        if seat.pk == seat_id and seat.user != host and not seat.removed:
            if seat.user_id and seat.user_id == sitting.game.host_id:
                raise IllegalMove("not_for_stand_in")
            return seat
    raise IllegalMove("no_such_player")


def hand_on(sitting: Sitting, host: User, seat_id: int) -> None:
    seat = other_seat(sitting, host, seat_id)
    if host.pk != sitting.game.host_id:
        raise IllegalMove("not_for_stand_in")
    if seat.user is None or seat.asking or seat.presence != Presence.PRESENT:
        raise IllegalMove("cannot_host")
    sitting.game.host, sitting.game.stand_in = seat.user, None
    sitting.announce("new_host", seat.user)
    if sitting.viewer(host.pk) is None:  # they had no seat, and could go on watching by the link
        change_screen_link(sitting, None)
    broadcast.after_commit(broadcast.recheck, sitting.game.pk, host.pk)


def remove(sitting: Sitting, host: User, seat_id: int, foreseen: str = "") -> None:
    seat = other_seat(sitting, host, seat_id)
    if sitting.game.is_finished:
        raise IllegalMove("over")
    if seat.number is not None and not seat.is_gone:
        consequences.check_foreseen(sitting, events.Resign(seat.number), foreseen)
        sitting.happen(events.Resign(seat.number))
    if seat.is_bot and seat.number is None:
        sitting.all_seats.remove(seat)
        seat.delete()
    else:
        seat.removed = True
        seat.save(update_fields=["removed"])
        queue.tell_removed(sitting, seat)
    if seat.user and seat.user.is_active and not seat.asking:
        sitting.announce("removed", seat.user)
        if sitting.game.messages.filter(event__in=("new_host", "stand_in")).exists():
            change_screen_link(sitting, None)  # they may have been the host, and seen it
    elif seat.is_vacant:
        sitting.announce("departed", None)
    elif seat.is_bot and sitting.state:
        sitting.announced.append("removed")  # the reason, if this ends the game
    sitting.touch()
    broadcast.after_commit(broadcast.recheck, sitting.game.pk, seat.user_id)


def prepare_to_finish(sitting: Sitting, host: User, foreseen: str) -> None:
    """Check what the host agreed to. With a vacant seat too few are left, so this ends the game."""
    sitting.admit(host, as_host=True)
    if vacant := sitting.vacant_seats:
        remove(sitting, host, vacant[0].pk)
    else:
        consequences.check_foreseen(sitting, events.Finish(), foreseen)


def rename(sitting: Sitting, host: User, seat_id: int, name: str) -> None:
    seat = other_seat(sitting, host, seat_id)
    seat.nickname = name
    seat.save(update_fields=["nickname"])
    if seat.user:
        sitting.announce("renamed", seat.user)
    sitting.touch()


def set_screen(sitting: Sitting, host: User, wanted: bool) -> None:
    """A new link ends the old one."""
    sitting.admit(host, as_host=True)
    change_screen_link(sitting, new_token() if wanted else None)


def change_screen_link(sitting: Sitting, token: str | None) -> None:
    sitting.game.screen_link = token
    sitting.touch()
    broadcast.after_commit(broadcast.recheck, sitting.game.pk, None)


def set_call(sitting: Sitting, host: User, url: str) -> None:
    sitting.admit(host, as_host=True)
    sitting.game.call_url = url
    sitting.touch()
