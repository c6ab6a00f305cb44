"""Someone who opens the invitation after the start asks, and the host admits them."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from lobby.engine.events import Join
from lobby.engine.values import IllegalMove
from lobby.games.models import Seat
from lobby.games.notifications import queue as notifications_queue
from lobby.games.notifications.compose import item
from lobby.games.transaction.locked_table import LockedTable
from lobby.notices.kinds import Item
from lobby.notices.models import Notice
from lobby.notices.queue import notice_for, queue

KIND = "latecomer"


def admit(table: LockedTable, host: User, seat_id: int) -> None:
    table.require_host(host)
    seat = asker(table, seat_id)
    if table.free_seats < 1:
        raise IllegalMove("full")
    table.game.open_seats = max(0, table.game.open_seats - 1)  # no stranger is wanted for it now
    bring_in(table, seat)


def asker(table: LockedTable, seat_id: int) -> Seat:
    for seat in table.askers:
        if seat.pk == seat_id:
            return seat
    raise IllegalMove("no_such_player")


def bring_in(table: LockedTable, seat: Seat) -> None:
    table.apply_event(Join())
    seat.number, seat.asking = len(table.seats), False
    seat.save(update_fields=["number", "asking"])
    table.announce("admitted", seat.user)
    notifications_queue.tell_latecomer(table, seat)


def tell_host(table: LockedTable, seat: Seat) -> None:
    game = table.game
    if game.acting_host_id and not game.is_live:
        queue([notice_for(game.acting_host_id, KIND, str(seat.pk), table.now, seat=seat.pk)])


def compose(notice: Notice) -> Item | None:
    seat = Seat.objects.filter(pk=notice.data["seat"], asking=True, removed=False).first()
    if seat is None or not seat.game.is_running or seat.game.acting_host_id != notice.recipient_id:
        return None
    text = _("%(name)s would like to join the game. You can admit them.") % {"name": seat.name}
    return replace(item(seat, KIND, _("Someone asks to join %(table)s"), text), skips_digest=True)
