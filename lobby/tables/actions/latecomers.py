"""Someone who opens the invitation after the start asks, and the host admits them."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from lobby.engine.events import Join
from lobby.engine.values import IllegalMove
from lobby.games.models import Seat
from lobby.games.notifications import queue as notifications_queue
from lobby.games.notifications.compose import item
from lobby.games.transaction.locked_table import Sitting
from lobby.notices.kinds import Item
from lobby.notices.models import Notice
from lobby.notices.queue import notice_for, queue

KIND = "latecomer"


def admit(sitting: Sitting, host: User, seat_id: int) -> None:
    sitting.admit(host, as_host=True)
    seat = asker(sitting, seat_id)
    if sitting.free_seats < 1:
        raise IllegalMove("full")
    bring_in(sitting, seat)


def asker(sitting: Sitting, seat_id: int) -> Seat:
    for seat in sitting.askers:
        if seat.pk == seat_id:
            return seat
    raise IllegalMove("no_such_player")


def bring_in(sitting: Sitting, seat: Seat) -> None:
    sitting.happen(Join())
    seat.number, seat.asking = len(sitting.seats), False
    seat.save(update_fields=["number", "asking"])
    sitting.announce("admitted", seat.user)
    notifications_queue.tell_latecomer(sitting, seat)


def tell_host(sitting: Sitting, seat: Seat) -> None:
    game = sitting.game
    if game.acting_host_id and not game.is_live:
        queue([notice_for(game.acting_host_id, KIND, str(seat.pk), sitting.now, seat=seat.pk)])


def compose(notice: Notice) -> Item | None:
    seat = Seat.objects.filter(pk=notice.data["seat"], asking=True, removed=False).first()
    if seat is None or not seat.game.is_running or seat.game.acting_host_id != notice.recipient_id:
        return None
    text = _("%(name)s would like to join the game. You can admit them.") % {"name": seat.name}
    return replace(item(seat, KIND, _("Someone asks to join %(table)s"), text), skips_digest=True)
