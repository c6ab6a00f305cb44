"""Taking one of the site's decks private, and offering a private one to the whole site."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User

from .. import editions, pictures, workshop
from ..models import Card, Deck, Picture


def shared_with_other_decks(deck: Deck) -> QuerySet[Deck]:
    """The site's other decks that have some of its pictures, which stay public there."""
    others = Deck.objects.filter(owner=None).exclude(pk=deck.pk)
    return others.filter(cards__picture__cards__deck=deck).distinct()


def make_private(deck: Deck, owner: User) -> None:
    """Give a deck to an owner. Games keep its pictures, and their public addresses end."""
    # Also those of its deleted cards, which only its games still hold.
    played_with = Q(editions__pictures__cards__deck=deck, owner=None)
    deleted = Picture.objects.filter(played_with).exclude(pk__in=Card.objects.values("picture"))
    twins = {old: pictures.copy_for(old, owner.pk) for old in deleted.distinct()}
    with transaction.atomic():
        twins |= hand_over(deck, owner.pk)
        history = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Deck))
        history.filter(object_id=str(deck.pk)).delete()
    retire_pictures(twins)


def offer_to_site(deck: Deck) -> None:
    """Publish a private deck, which then has no owner. Its waiting and hidden cards are deleted."""
    owner_id = deck.owner_id
    with workshop.locked(deck):
        deck.cards.filter(Q(pending=True) | Q(hidden=True)).delete()
        workshop.check_playable(deck)  # before any picture is copied to a public address
        twins = hand_over(deck, None)
        deck.contributors.all().delete()
        workshop.publish(deck)
    retire_pictures(twins)
    if owner_id:
        pictures.forget_unused_of(owner_id)


def hand_over(deck: Deck, owner_id: int | None) -> dict[Picture, Picture]:
    """Change a deck's owner. Returns each old picture with the copy that its cards now have."""
    with workshop.locked(deck):
        olds = Picture.objects.filter(cards__deck=deck).exclude(owner=owner_id).distinct()
        twins = {old: pictures.copy_for(old, owner_id) for old in olds}
        for old, new in twins.items():
            deck.cards.filter(picture=old).update(picture=new)
        deck.name = workshop.free_name(deck.name, owner_id)
        deck.owner_id, deck.status, deck.contribution_link = owner_id, Deck.Status.DRAFT, None
        deck.is_default = deck.joins_default = deck.in_shared_books = False
        deck.save()
    return twins


def retire_pictures(twins: dict[Picture, Picture]) -> None:
    """Delete the old pictures that no deck has any more, after giving their games the copies."""
    unused = Picture.objects.filter(pk__in=[old.pk for old in twins])
    editions.swap({old.name: twins[old].name for old in unused.filter(cards=None)})
    pictures.delete_unused(unused)
