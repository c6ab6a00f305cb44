"""What a deck's page shows, and what its views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.files.storage import default_storage
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.languages import name_of, site_languages

from .. import review, workshop
from ..mixing import mix
from ..models import Card, Contributor, Deck
from ..refusal import Refusal, needing_room
from ..transfer import plan


def address(deck: Deck) -> str:
    return deck.get_absolute_url()


def language_edited(request: HttpRequest) -> str:
    """The language whose texts the wall shows. Empty for the deck's own."""
    language = request.GET.get("language", "")
    return language if language in site_languages() else ""


def query_of(request: HttpRequest) -> str:
    return f"?language={language}" if (language := language_edited(request)) else ""


def address_for(request: HttpRequest, deck: Deck) -> str:
    """The wall's address, in the language that this request was editing."""
    return address(deck) + query_of(request)


def language_context(request: HttpRequest, deck: Deck) -> dict[str, Any]:
    """For the wall's tabs: each language with how many cards have a name in it."""
    every = list(deck.cards.filter(pending=False).values_list("translations", flat=True))
    tabs = [
        (code, name_of(code), sum("name" in each.get(code, ()) for each in every))
        for code in site_languages()
    ]
    return {
        "edited": language_edited(request),
        "in_edited": query_of(request),
        "tabs": every and tabs,
    }


def page_of(deck: Deck, contributor: Contributor | None) -> str:
    return reverse("contribute", args=[deck.contribution_link]) if contributor else address(deck)


def context(deck: Deck) -> dict[str, Any]:
    needs, counts = deck.needs, mix([deck]).counts() if deck.owner_id else deck.counts()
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
        "retired": [(card, "") for card in cards if card.retired and not card.pending],
        "pending": [(card, "") for card in cards if card.pending],
        "warnings": warnings,
        "first_warned": min(warnings, default=None),
        "is_upright": 2 * sum(c.picture.height > c.picture.width for c in cards) > len(cards),
        "card_kinds": needs.kinds if len(needs.kinds) > 1 else {},
        "seats": seats,
        "card_count": counts.total(),
        "next_seat": 0 < seats < needs.max_players and needs.shortfall(counts, seats + 1),
        "obstacles": [] if deck.owner_id else review.obstacles(deck),
        "shortfall": needs.shortfall(counts, needs.min_players),
        "longest": plan.LONGEST,
    }


def lost_pictures(cards: list[Card]) -> dict[int, str]:
    warning = _("Its picture is missing from storage. Add the same file again to bring it back.")
    return {card.pk: warning for card in cards if not default_storage.exists(card.picture.path)}


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        with needing_room():
            yield
    except Refusal as refusal:
        messages.error(request, " ".join(refusal.reasons))


def log(request: HttpRequest, deck: Deck, what: str) -> None:
    assert request.user.pk
    workshop.log(request.user.pk, deck, what)


def announce(request: HttpRequest, deck: Deck, what: str) -> None:
    messages.success(request, what)
    log(request, deck, what)
