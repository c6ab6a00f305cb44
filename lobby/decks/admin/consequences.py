"""What deleting or retiring decks would do to tables, said before it is done."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from .. import usage
from ..models import Deck


def of_withdrawing(decks: Iterable[Deck]) -> list[dict[str, Any]]:
    going = list(decks)
    staying = Deck.objects.filter(status=Deck.Status.PUBLISHED).exclude(
        pk__in=[d.pk for d in going]
    )
    still_offered = set(staying.values_list("game", flat=True))
    return [
        {
            "deck": deck,
            "cards": deck.cards.count(),
            "tables": usage.gathering_tables(deck),
            "is_last": deck.status == Deck.Status.PUBLISHED and deck.game not in still_offered,
        }
        for deck in going
    ]


def ask_before_retiring(request: HttpRequest, decks: Sequence[Deck]) -> HttpResponse | None:
    """The page that asks, unless it has been answered or no table is gathering with them."""
    if "confirmed" in request.POST or not any(map(usage.gathering_tables, decks)):
        return None
    context = admin.site.each_context(request) | {
        "title": _("Retire?"),
        "consequences": of_withdrawing(decks),
    }
    return TemplateResponse(request, "admin/decks/deck/retire_confirmation.html", context)
