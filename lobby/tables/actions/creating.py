"""The one place where a table is created: from the form, for practice, and for a rematch."""

from typing import Any

from django.db import transaction

from accounts.models import User
from lobby.decks.access import usable_decks
from lobby.decks.models import Deck
from lobby.games.models import Game, Seat
from lobby.games.registry import GameKind

from ..codes import new_code


@transaction.atomic
def create_table(
    kind: GameKind, host: User, deck: Deck | None, *, seat_host: bool = True, **fields: Any
) -> Game:
    """Create a table that is gathering. `fields` are `Game`'s, such as `pace` and `max_seats`.

    If the host may not use this deck, the table has none, and asks them to choose another.
    """
    game = Game.objects.create(
        kind_slug=kind.slug,
        host=host,
        deck=usable_decks(host, kind.slug).filter(pk=deck.pk).first() if deck else None,
        code=None if fields.get("practice") else new_code(),
        **fields,
    )
    if seat_host:
        Seat.objects.create(game=game, user=host)
    return game
