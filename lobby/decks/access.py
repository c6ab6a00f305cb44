"""Who may use which decks."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, Prefetch, Q, QuerySet

from accounts.models import User

from .models import Card, Deck

COVER_CARDS = 3


def usable_decks(user: User | AnonymousUser | None, game: str) -> QuerySet[Deck]:
    """The decks that the user may choose for a table of that game.

    Every list and choice of decks for play comes from here. The site's published decks come first,
    from the default on, and then the user's own. With no user, it gives those that anyone may use.
    """
    allowed = Q(status=Deck.Status.PUBLISHED)
    if user and user.pk:
        allowed |= Q(owner=user.pk)
    order = (F("owner").asc(nulls_first=True), "-is_default", "-joins_default", "name")
    return Deck.objects.filter(allowed, game=game).order_by(*order)


def default_decks(usable: Iterable[Deck]) -> list[Deck]:
    """Those of `usable_decks` that a new table starts with."""
    decks = list(usable)
    return [*decks[:1], *(deck for deck in decks[1:] if deck.joins_default)]


def with_covers(decks: QuerySet[Deck]) -> QuerySet[Deck]:
    """Give each deck a `cover` of a few cards, its `size`, and the number that are `waiting`."""
    first = Card.objects.filter(retired=False).select_related("picture")[:COVER_CARDS]
    return decks.prefetch_related(Prefetch("cards", first, to_attr="cover")).annotate(
        size=Count("cards", filter=Q(cards__retired=False)),
        waiting=Count("cards", filter=Q(cards__pending=True)),
    )
