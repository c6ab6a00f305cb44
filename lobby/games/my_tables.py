"""A player's tables, read without opening any game's state."""

from django.db.models import F, OuterRef, QuerySet, Subquery

from accounts.models import User

from .models import Game, Seat, Timer


def seats_of(user: User) -> QuerySet[Seat]:
    """A user's seats, each with its `due_at`, the most urgent first."""
    timer = Timer.objects.filter(game=OuterRef("game"), key=OuterRef("timer_key"))
    return (
        user.seats.filter(removed=False, asking=False)
        .select_related("game__host")
        .defer("game__state")
        .annotate(due_at=Subquery(timer.values("due_at")))
        .order_by(F("due_at").asc(nulls_last=True), "-game_id")
    )


def next_waiting(user: User, besides: Game) -> Seat | None:
    return seats_of(user).exclude(wanted="").exclude(game=besides).first()
