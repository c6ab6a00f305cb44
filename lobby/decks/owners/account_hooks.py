"""An owner's decks in the download of their data, and in the deletion of their account."""

from typing import Any

from django.db.models import Prefetch
from django.utils.functional import lazy

from accounts.models import User

from .. import editions, pictures, workshop
from ..models import Card
from ..serving import data_url

CARD_FIELDS = (
    "name", "kind", "description", "translations", "credit",
    "retired", "is_word", "pending", "hidden",
)  # fmt: skip


def embedded(name: str) -> str:
    try:
        return data_url(name)
    except OSError:
        return ""


# Read only when the JSON encoder comes to it, so that one picture at a time is in memory.
lazy_picture = lazy(embedded, str)


def export(user: User) -> dict[str, Any]:
    cards = Prefetch("cards", Card.objects.select_related("picture"))
    return {
        "decks": [
            {
                "name": deck.name,
                "game": deck.game,
                "in_shared_books": deck.in_shared_books,
                "cards": [exported(card) for card in deck.cards.all()],
            }
            for deck in user.decks.prefetch_related(cards)
        ],
        "pictures_kept_by_games": [lazy_picture(p.name) for p in user.pictures.filter(cards=None)],
    }


def exported(card: Card) -> dict[str, Any]:
    fields = {field: getattr(card, field) for field in CARD_FIELDS}
    return fields | {
        "other_names": card.all_other_names,
        "picture": lazy_picture(card.picture.name),
    }


def erase(user: User) -> None:
    for deck in user.decks.all():
        workshop.delete(deck)
    editions.withdraw(user.pictures.all())
    pictures.delete_unused(user.pictures.all())
