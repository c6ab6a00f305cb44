"""How much an account may keep. The site's own decks, which have no owner, have no quota."""

from dataclasses import dataclass

from django.db import connection
from django.db.models import Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User

from .. import limits
from ..models import Card, Deck, Picture, Quota
from ..refusal import Refusal


@dataclass(frozen=True)
class Usage:
    decks: int
    cards: int
    #: Of all the owner's pictures, with those that only games still hold.
    bytes: int

    @property
    def megabytes(self) -> int:
        return -(-self.bytes // limits.MB)


def usage_of(owner_id: int) -> Usage:
    return Usage(
        Deck.objects.filter(owner=owner_id).count(),
        Card.objects.filter(deck__owner=owner_id).count(),
        Picture.objects.filter(owner=owner_id).aggregate(all=Sum("size", default=0))["all"],
    )


def check_room(
    owner_id: int | None, *, decks: int = 0, cards: int = 0, bytes_are_stored: bool = False
) -> None:
    """Refuse so many more. In a transaction, the owner's other additions wait until it ends."""
    if owner_id is None:
        return
    if connection.in_atomic_block:
        list(User.objects.filter(pk=owner_id).select_for_update(no_key=True))
    quota, used = Quota.current(), usage_of(owner_id)
    if decks and quota.decks == 0:
        raise Refusal(_("This site does not let players make decks."))
    if decks and quota.decks is not None and used.decks + decks > quota.decks:
        raise Refusal(
            ngettext(
                "An account may have %d deck. Delete it first.",
                "An account may have %d decks. Delete one first.",
                quota.decks,
            )
            % quota.decks
        )
    if cards and quota.cards is not None and used.cards + cards > quota.cards:
        raise Refusal(
            _("An account may have %(most)d cards, so there is room for %(room)d more.")
            % {"most": quota.cards, "room": max(0, quota.cards - used.cards)}
        )
    needed = used.bytes + (not bytes_are_stored)  # a new card takes at least a byte
    if cards and quota.megabytes is not None and needed > quota.megabytes * limits.MB:
        raise Refusal(
            _("An account may keep %d MB of pictures, which are used up.") % quota.megabytes
        )
