"""Changes to a deck. A published deck stays playable through every one of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from . import pictures
from .models import Card, Deck, UploadPart
from .owners import quotas
from .refusal import Refusal
from .review import obstacles
from .transfer import uploads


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


def check_playable(deck: Deck) -> None:
    if reasons := obstacles(deck):
        raise Refusal(_("“%s” cannot be published yet.") % deck.name, *reasons)


def publish(deck: Deck) -> None:
    with locked(deck):
        if deck.owner_id:
            raise Refusal(_("“%s” is private, and cannot be published.") % deck.name)
        check_playable(deck)
        deck.status = Deck.Status.PUBLISHED
        deck.save()


def retire(deck: Deck) -> None:
    with locked(deck):
        deck.status, deck.is_default, deck.joins_default = Deck.Status.RETIRED, False, False
        deck.save()


@transaction.atomic
def make_default(deck: Deck) -> None:
    rivals = Deck.objects.filter(game=deck.game)
    list(rivals.select_for_update().order_by("pk"))  # two admins at once take turns
    with locked(deck):
        if deck.status != Deck.Status.PUBLISHED:
            raise Refusal(_("Only a published deck can be the default."))
        rivals.update(is_default=False, joins_default=False)
        deck.is_default, deck.joins_default = True, False
        deck.save()


def join_default(deck: Deck, joins: bool = True) -> None:
    """Have new tables start with this deck beside the default one, or no longer."""
    with locked(deck):
        if joins and deck.status != Deck.Status.PUBLISHED:
            raise Refusal(_("Only a published deck can be the default."))
        deck.joins_default = joins and not deck.is_default
        deck.save()


def copy(deck: Deck) -> Deck:
    with locked(deck):
        cards = list(deck.cards.filter(pending=False, hidden=False))
        quotas.check_room(deck.owner_id, decks=1, cards=len(cards))
        name = free_name(_("Copy of %s") % deck.name, deck.owner_id)
        twin = Deck.objects.create(name=name, game=deck.game, owner_id=deck.owner_id)
        for card in cards:
            card.pk, card.deck, card.contributor = None, twin, None
        Card.objects.bulk_create(cards)
    return twin


def delete(deck: Deck) -> None:
    """Delete a deck and whatever is on its way to it. Games that have started keep their cards."""
    uploads.discard(UploadPart.objects.filter(deck=deck))
    deck.delete()
    if deck.owner_id:
        pictures.forget_unused_of(deck.owner_id)


def typeset_again(deck: Deck, cards: QuerySet[Card]) -> None:
    """Make the pictures of word cards follow a change of name or kind."""
    for card in cards.filter(is_word=True):
        card.picture = pictures.store_word(card.name, deck.needs.shape_of(card.kind), deck.owner_id)
        card.save(update_fields=["picture"])


def log(user_id: int, deck: Deck, what: str) -> None:
    """Add a line to a deck's history. A private deck has none, since the admin would hold it."""
    LogEntry.objects.log_actions(user_id, Deck.objects.filter(pk=deck.pk, owner=None), CHANGE, what)


def free_name(wanted: str, owner_id: int | None = None) -> str:
    taken = set(Deck.objects.filter(owner=owner_id).values_list("name", flat=True))
    names = chain([wanted[:80]], (f"{wanted[:72]} ({number})" for number in count(2)))
    return next(name for name in names if name not in taken)
