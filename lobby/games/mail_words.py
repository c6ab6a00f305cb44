"""Whether a notice about a seat is still true, and its words. None holds a card or a story."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.notices.kinds import Item, NotYet
from lobby.notices.models import Notice

from . import outage
from .models import Seat, Timer

Composer = Callable[[Seat, Notice], Item | NotYet | None]

SWEEP_COMES_WITHIN = timedelta(minutes=1)


def about_a_seat(compose: Composer) -> Callable[[Notice], Item | NotYet | None]:
    def compose_if_wanted(notice: Notice) -> Item | NotYet | None:
        seats = Seat.objects.select_related("game__host").defer("game__state")
        seat = seats.filter(pk=notice.data["seat"], user=notice.recipient_id).first()
        return None if seat is None or seat.muted or seat.is_gone else compose(seat, notice)

    return compose_if_wanted


def item(seat: Seat, topic: str, subject: str, text: str) -> Item:
    game = seat.game
    return Item(
        topic=f"{topic}:{seat.pk}",
        thread=f"table-{game.slug}",
        heading=game.title,
        subject=subject % {"table": game.title},
        text=text,
        action=_("Go to the table"),
        path=game.get_absolute_url(),
    )


def timer_of(seat: Seat) -> Timer | None:
    outage.give_back_time()  # after a restart, the outbox may run before the sweep
    return seat.game.timers.filter(key=seat.timer_key).first()


def turn(seat: Seat, notice: Notice) -> Item | NotYet | None:
    game, timer = seat.game, timer_of(seat)
    if seat.wait_key != notice.data["wait"] or game.paused or game.is_live:
        return None
    if timer and timer.due_at and timer.due_at <= timezone.now():  # a move would be too late
        return NotYet(timezone.now() + SWEEP_COMES_WITHIN)
    return replace(
        item(seat, "turn", _("Your turn at %(table)s"), str(game.kind.wants[seat.wanted])),
        action=_("Make your move"),
        due_at=timer.due_at if timer else None,
        standing=True,
    )


def reminder(seat: Seat, notice: Notice) -> Item | NotYet | None:
    told, timer = turn(seat, notice), timer_of(seat)
    if not isinstance(told, Item):
        return told
    if not timer or not timer.due_at or not timer.is_period:
        return None
    if (when := timer.due_at - timer.reminder_lead) > notice.ready_at:  # the deadline has moved
        return NotYet(when)
    text = _("A reminder: time is running short. %(wanted)s") % {"wanted": told.text}
    return replace(told, text=text, standing=False)


def started(seat: Seat, notice: Notice) -> Item | None:
    text = _("The game has begun. You will hear from us when it is your turn.")
    if seat.wanted:
        text = _("The game has begun.")
    return item(seat, "started", _("%(table)s has begun"), text) if seat.game.is_running else None


def ended(seat: Seat, notice: Notice) -> Item:
    winners = [other.name for other in seat.game.seats.filter(won=True).select_related("user")]
    text = _("The game has ended with no winner. Its stories are kept.")
    if winners:
        text = _("The game is over, and was won by %(names)s.") % {"names": ", ".join(winners)}
    return item(seat, "ended", _("%(table)s is over"), text)


def away(seat: Seat, notice: Notice) -> Item | None:
    text = _(
        "Two deadlines passed, so you are marked away and the game no longer waits for you. "
        "You keep your cards and points, and one press brings you back."
    )
    true = seat.is_away and seat.game.is_running
    return item(seat, "away", _("You are marked away at %(table)s"), text) if true else None


def asleep(seat: Seat, notice: Notice) -> Item | None:
    text = _(
        "Too few players are present, so the clocks have stopped. "
        "The game goes on when enough are back, and ends if it sleeps for 30 days."
    )
    true = seat.game.asleep and seat.game.epoch == notice.data["epoch"]
    return item(seat, "asleep", _("%(table)s is asleep"), text) if true else None


KINDS = {
    compose.__name__: about_a_seat(compose)
    for compose in (turn, reminder, started, ended, away, asleep)
}
