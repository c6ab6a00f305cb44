"""Who may use which decks."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from accounts.models import User

from .models import Deck


def usable_decks(user: User | AnonymousUser | None, game: str) -> QuerySet[Deck]:
    """The decks that the user may choose for a table of that game, the default first.

    Every list and choice of decks for play comes from here. Decks belong to the site, so each
    user gets the published ones. With no user, it gives those that anyone may use.
    """
    return Deck.objects.filter(game=game, status=Deck.Status.PUBLISHED)
