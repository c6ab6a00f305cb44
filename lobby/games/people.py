"""What happens at someone's tables when their account changes."""

from functools import partial
from typing import Any

from django.db.models import Q

from accounts.models import User
from lobby.engine import events

from . import actions, push
from .models import Draft, Game, Message, Text
from .sitting import Sitting
from .writing import submit

UNFINISHED = (Game.Status.OPEN, Game.Status.RUNNING)


def games_of(user: User, statuses: tuple[str, ...] = tuple(Game.Status)) -> list[int]:
    theirs = Q(pk__in=user.seats.values("game")) | Q(host=user)
    return list(Game.objects.filter(theirs, status__in=statuses).values_list("pk", flat=True))


def recheck_sockets(user: User) -> None:
    for game_id in games_of(user):
        push.recheck(game_id, user.pk)


def refresh_tables(user: User) -> None:
    for game_id in games_of(user, UNFINISHED):
        submit(game_id, Sitting.touch)


def follow_holiday(user: User) -> None:
    for game_id in games_of(user, (Game.Status.RUNNING,)):
        submit(game_id, partial(apply_holiday, user=user))


def apply_holiday(sitting: Sitting, user: User) -> None:
    seat = sitting.seat_of(user.pk)
    if seat is None or seat.number is None or seat.is_gone or not sitting.game.is_running:
        return
    if user.holiday_ends_at and not seat.is_away:
        sitting.happen(events.Away(seat.number))
    elif not user.holiday_ends_at and seat.on_holiday:
        sitting.happen(events.Back(seat.number))
    seat.on_holiday = bool(user.holiday_ends_at)
    seat.save(update_fields=["on_holiday"])


def export(user: User) -> dict[str, Any]:
    texts = Text.objects.filter(erased=False).order_by("pk")
    messages = Message.objects.filter(author=user, event="").order_by("pk")
    games = Game.objects.filter(pk__in=games_of(user)).select_related("host").order_by("pk")
    return {
        "tables": [
            {
                "name": game.title,
                "game": game.kind_slug,
                "status": game.status,
                "created_at": game.created_at,
                "won": game.seats.filter(user=user, won=True).exists(),
                "stories": list(
                    texts.filter(seat__game=game, seat__user=user).values(
                        "title", "body", "created_at"
                    )
                ),
                "drafts": list(
                    Draft.objects.filter(seat__game=game, seat__user=user).values("title", "body")
                ),
                "messages": list(messages.filter(game=game).values("body", "sent_at")),
            }
            for game in games
        ]
    }


def erase(user: User) -> None:
    for game_id in games_of(user):
        submit(game_id, partial(erase_at_table, user=user))
        push.recheck(game_id, user.pk)


def erase_at_table(sitting: Sitting, user: User) -> None:
    game = sitting.game
    if sitting.state is None and sitting.viewer(user.pk):
        actions.leave(sitting, user)
    if seat := sitting.seat_of(user.pk):
        if game.is_running and seat.number is not None:
            sitting.happen(events.Resign(seat.number))
        seat.texts.update(title="", body="", erased=True)
        Draft.objects.filter(seat=seat).delete()
        seat.user = None
        seat.save(update_fields=["user"])
    if game.host == user:
        game.host = None
    game.messages.filter(author=user).delete()
    sitting.touch()
