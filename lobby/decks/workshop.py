"""Changes to a deck. A published deck stays playable through every one of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count

from django.db import transaction
from django.utils.translation import gettext as _

from .models import Card, Deck
from .refusal import Refusal
from .review import obstacles


@contextmanager
def locked(deck: Deck) -> Iterator[None]:
    with transaction.atomic():
        try:
            deck.refresh_from_db(from_queryset=Deck.objects.select_for_update())
        except Deck.DoesNotExist:
            raise Refusal(_("The deck has been deleted.")) from None
        yield


@contextmanager
def editing(deck: Deck) -> Iterator[None]:
    """Wrap a change to a deck's cards, and undo it if it would spoil a published deck."""
    with locked(deck):
        playable = deck.status == Deck.Status.PUBLISHED and not obstacles(deck)
        yield
        if playable and (reasons := obstacles(deck)):
            raise Refusal(_("Not changed, because a published deck must stay playable."), *reasons)


def publish(deck: Deck) -> None:
    with locked(deck):
        if reasons := obstacles(deck):
            raise Refusal(_("“%s” cannot be published yet.") % deck.name, *reasons)
        deck.status = Deck.Status.PUBLISHED
        deck.save()


def retire(deck: Deck) -> None:
    with locked(deck):
        deck.status, deck.is_default = Deck.Status.RETIRED, False
        deck.save()


@transaction.atomic
def make_default(deck: Deck) -> None:
    rivals = Deck.objects.filter(game=deck.game)
    list(rivals.select_for_update().order_by("pk"))  # two admins at once take turns
    with locked(deck):
        if deck.status != Deck.Status.PUBLISHED:
            raise Refusal(_("Only a published deck can be the default."))
        rivals.update(is_default=False)
        deck.is_default = True
        deck.save()


def copy(deck: Deck) -> Deck:
    with locked(deck):
        twin = Deck.objects.create(name=free_name(_("Copy of %s") % deck.name), game=deck.game)
        cards = list(deck.cards.all())
        for card in cards:
            card.pk, card.deck = None, twin
        Card.objects.bulk_create(cards)
    return twin


def free_name(wanted: str) -> str:
    taken = set(Deck.objects.values_list("name", flat=True))
    names = chain([wanted[:80]], (f"{wanted[:72]} ({number})" for number in count(2)))
    return next(name for name in names if name not in taken)
