"""The one place where a table is created: from the form, for practice, and for a rematch."""

from collections.abc import Sequence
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
    kind: GameKind,
    host: User,
    deck: Deck | None,
    *,
    more_decks: Sequence[Deck] = (),
    seat_host: bool = True,
    **fields: Any,
) -> Game:
    """Create a table that is gathering. `fields` are `Game`'s, such as `pace` and `max_seats`.

    A deck that the host may not use is left out. With none, the table asks them to choose one.
    """
    usable = set(usable_decks(host, kind.slug))
    decks = [each for each in (deck, *more_decks) if each in usable]
    fields.setdefault("language", host.language_code)
    game = Game.objects.create(
        kind_slug=kind.slug,
        host=host,
        deck=decks[0] if decks else None,
        code=None if fields.get("practice") or fields.get("locked") else new_code(),
        **fields,
    )
    game.more_decks.add(*filter(None, decks[1:]))
    if seat_host:
        Seat.objects.create(game=game, user=host)
    return game
