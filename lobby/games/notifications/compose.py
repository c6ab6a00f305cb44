"""Whether a notice about a seat is still true, and its words. None holds a card or a story."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages.lists import joined
from lobby.notices.kinds import Item, NotYet
from lobby.notices.models import Notice

from ..deadlines import outage
from ..models import Game, Seat, Timer
from ..table import Table
from ..wording import ANNOUNCEMENTS, why_it_ended

Composer = Callable[[Seat, Notice], Item | NotYet | None]

SWEEP_COMES_WITHIN = timedelta(minutes=1)


def about_a_seat(
    compose: Composer, *, even_if_gone: bool = False
) -> Callable[[Notice], Item | NotYet | None]:
    def compose_if_wanted(notice: Notice) -> Item | NotYet | None:
        seats = Seat.objects.select_related("game__host").defer("game__state")
        seat = seats.filter(pk=notice.data["seat"], user=notice.recipient_id).first()
        if seat is None or seat.muted or (seat.is_gone and not even_if_gone):
            return None
        return compose(seat, notice)

    return compose_if_wanted


def item(seat: Seat, topic: str, subject: str, text: str) -> Item:
    return table_item(seat.game, f"{topic}:{seat.pk}", subject, text)


def table_item(game: Game, topic: str, subject: str, text: str) -> Item:
    return Item(
        topic=topic,
        thread=f"table-{game.slug}",
        heading=game.title,
        subject=subject % {"table": game.title},
        text=text,
        action=_("Go to the table"),
        path=game.get_absolute_url(),
        chat_path=game.chat_path,
    )


def timer_of(seat: Seat) -> Timer | None:
    outage.give_back_time_to(seat.game_id)  # after a restart, the outbox may run before the sweep
    return seat.game.timers.filter(key=seat.timer_key).first()


def turn(seat: Seat, notice: Notice) -> Item | NotYet | None:
    game, timer = seat.game, timer_of(seat)
    if seat.wait_key != notice.data["wait"] or game.paused or game.is_live:
        return None
    if timer and timer.due_at and timer.due_at <= timezone.now():  # a move would be too late
        return NotYet(timezone.now() + SWEEP_COMES_WITHIN)
    return replace(
        item(seat, "turn", _("Your turn at %(table)s"), str(game.kind.wants[seat.wanted])),
        detail=recap(game),
        action=_("Make your move"),
        due_at=timer.due_at if timer else None,
        standing=True,
    )


def recap(game: Game) -> str:
    """What has happened at a table, as an onlooker knows it."""
    table = Table(game)
    return game.kind.recap(table.view(None), table.names)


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
    if seat.wanted or seat.game.is_live:
        text = _("The game has begun.")
    told = replace(
        item(seat, "started", _("%(table)s has begun"), text), skips_digest=seat.game.is_live
    )
    return told if seat.game.is_running else None


def ended(seat: Seat, notice: Notice) -> Item:
    return item(seat, "ended", _("%(table)s is over"), outcome_of(seat.game))


def outcome_of(game: Game) -> str:
    if winners := [seat.name for seat in game.seats.filter(won=True).select_related("user")]:
        return _("The game is over, and was won by %(names)s.") % {"names": joined(winners)}
    no_winner = _("The game has ended with no winner. Its stories are kept.")
    return sentences(why_it_ended(game), no_winner)


def away(seat: Seat, notice: Notice) -> Item | None:
    text = _(
        "Two deadlines passed, so you are marked away and the game no longer waits for you. "
        "You keep your cards and points, and one press brings you back."
    )
    true = seat.is_away and seat.game.is_running
    return item(seat, "away", _("You are marked away at %(table)s"), text) if true else None


def asleep(seat: Seat, notice: Notice) -> Item | None:
    game = seat.game
    if not game.asleep or game.epoch != notice.data["epoch"]:
        return None
    text = _(
        "Too few players are present, so the clocks have stopped. "
        "The game goes on when enough are back, and ends if it sleeps for 30 days."
    )
    text = sentences(why_it_sleeps(game, notice), text)
    if any(other.is_vacant and not other.is_gone for other in game.seats.select_related("user")):
        text = sentences(text, _("The host can give the empty seat to a newcomer or a bot."))
    return item(seat, "asleep", _("%(table)s is asleep"), text)


def why_it_sleeps(game: Game, notice: Notice) -> str:
    if notice.data.get("missed"):
        return _("A player missed two deadlines, and is marked away.")
    said = game.messages.filter(pk=notice.data.get("announcement"), hidden=False).first()
    if said is None:
        return ""
    name = name_at(game, said.author_id) or _("A former player")
    return str(ANNOUNCEMENTS[said.event]) % {"name": name}


def name_at(game: Game, user_id: int | None) -> str:
    """What a player, or a host with no seat, is called at this table."""
    if user_id and (seat := game.seats.filter(user=user_id).first()):
        return seat.name
    return game.host.name if game.host and game.host_id == user_id else ""


def sentences(*each: str) -> str:
    return " ".join(filter(None, each))


def rematch(seat: Seat, notice: Notice) -> Item | None:
    new = seat.game.rematch
    if new is None or new.pk != notice.data["rematch"] or not new.is_open:
        return None
    if new.seats.filter(user=seat.user_id).exists():
        return None
    text = _("There is a rematch, and you are invited.")
    if name := name_at(seat.game, notice.data["by"]):
        text = _("%(name)s has set up a rematch, and you are invited.") % {"name": name}
    told = item(seat, "rematch", _("A rematch of %(table)s"), text)
    return replace(told, action=_("See the rematch"), skips_digest=True)


def removed(seat: Seat, notice: Notice) -> Item | None:
    text = _("The host has removed you from this table.")
    told = item(seat, "removed", _("You are no longer at %(table)s"), text)
    return leading_home(told) if seat.removed else None


def answer(seat: Seat, notice: Notice) -> Item | None:
    """What has come of asking for a seat after the start."""
    if seat.number is not None:
        text = _("The host has admitted you. You come in at the next turn.")
        true = seat.game.is_running and not seat.is_gone
        return item(seat, "answer", _("You have a seat at %(table)s"), text) if true else None
    if seat.removed:
        text = _("You asked for a seat, and the host has declined.")
    elif seat.game.is_finished:
        text = _("You asked for a seat, but the game ended before the host answered.")
    else:
        return None
    return leading_home(item(seat, "answer", _("No seat at %(table)s"), text))


def leading_home(told: Item) -> Item:
    """An item that links to the home page, for someone who may not see the table."""
    return replace(told, action=_("Go to my games"), path=reverse("home"), chat_path="")


# The keys are stored in the outbox's rows.
KINDS = {
    "turn": about_a_seat(turn),
    "reminder": about_a_seat(reminder),
    "started": about_a_seat(started),
    "ended": about_a_seat(ended),
    "away": about_a_seat(away),
    "asleep": about_a_seat(asleep),
    "rematch": about_a_seat(rematch),
    "removed": about_a_seat(removed, even_if_gone=True),
    "answer": about_a_seat(answer),
}
