"""The tables that anyone can join."""

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from lobby.games.models import Game, Seat

from .blocks import kept_apart_from


def is_public(game: Game) -> bool:
    return (game.listed and game.is_open) or game.open_seats > 0


def open_to(user_id: int | None) -> QuerySet[Game]:
    """Listed tables with room, and games with an offered seat, each with the number `taken`."""
    seats = Seat.objects.filter(game=OuterRef("pk"), removed=False).exclude(presence="gone")
    taken = Subquery(seats.order_by().values("game").annotate(count=Count("pk")).values("count"))
    gathering = Game.objects.filter(status=Game.Status.OPEN, listed=True)
    offering = Game.objects.filter(open_seats__gt=0)
    games = Game.objects.filter(pk__in=gathering.values("pk").union(offering.values("pk")))
    games = games.filter(locked=False).annotate(taken=Coalesce(taken, 0)).defer("state")
    if apart := kept_apart_from(user_id):
        with_them = Seat.objects.filter(user__in=apart, removed=False).values("game")
        games = games.exclude(Q(pk__in=with_them) | Q(host__in=apart))
    return games.filter(Q(taken__lt=F("max_seats")) | Q(open_seats__gt=0))
