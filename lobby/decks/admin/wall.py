"""What a deck's page shows, and what its views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from .. import pictures, review
from ..models import Card, Deck
from ..refusal import Refusal, needing_room
from ..transfer import plan, uploads


def address(deck: Deck) -> str:
    return reverse("admin:decks_deck_change", args=[deck.pk])


def context(deck: Deck) -> dict[str, Any]:
    needs, counts = deck.needs, deck.counts()
    cards = list(deck.cards.select_related("picture"))
    warnings = review.warnings(deck, cards) | lost_pictures(cards)
    seats = needs.seats(counts)
    groups = [
        (plural, [(c, warnings.get(c.pk, "")) for c in cards if c.kind == kind and not c.retired])
        for kind, plural in needs.kinds.items()
    ]
    return {
        "deck": deck,
        "groups": groups,
        "retired": [(card, "") for card in cards if card.retired],
        "warnings": warnings,
        "first_warned": min(warnings, default=None),
        "is_upright": 2 * sum(c.picture.height > c.picture.width for c in cards) > len(cards),
        "kinds": needs.kinds if len(needs.kinds) > 1 else {},
        "seats": seats,
        "next_seat": 0 < seats < needs.max_players and needs.shortfall(counts, seats + 1),
        "obstacles": review.obstacles(deck),
        "longest": plan.LONGEST,
        "upload": {
            "suffixes": [*plan.PICTURE_SUFFIXES, *plan.SHEET_SUFFIXES, ".zip"],
            "partBytes": uploads.PART_BYTES,
        },
    }


def lost_pictures(cards: list[Card]) -> dict[int, str]:
    stored = pictures.stored_names()
    warning = _("Its picture is missing from storage. Add the same file again to bring it back.")
    return {card.pk: warning for card in cards if card.picture.name not in stored}


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        with needing_room():
            yield
    except Refusal as refusal:
        messages.error(request, " ".join(refusal.reasons))


def log(request: HttpRequest, deck: Deck, what: str) -> None:
    """Adds a line to the deck's history."""
    assert request.user.pk
    LogEntry.objects.log_actions(request.user.pk, Deck.objects.filter(pk=deck.pk), CHANGE, what)


def announce(request: HttpRequest, deck: Deck, what: str) -> None:
    messages.success(request, what)
    log(request, deck, what)
