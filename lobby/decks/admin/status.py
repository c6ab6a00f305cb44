"""Publishing, retiring and copying decks."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from .. import workshop
from ..models import Deck
from . import consequences, wall

CHANGES = {
    "publish": (workshop.publish, _("“%s” is published: hosts can choose it for a new table.")),
    "retire": (workshop.retire, _("“%s” is retired. Games that have started keep their cards.")),
    "default": (workshop.make_default, _("“%s” is now the first choice for new tables.")),
}


def apply(request: HttpRequest, deck: Deck, name: str) -> None:
    action, done = CHANGES[name]
    with wall.telling_refusals(request):
        action(deck)
        wall.announce(request, deck, done % deck.name)


@require_POST
def change(request: HttpRequest, deck: Deck) -> HttpResponse:
    if (name := request.POST.get("do", "")) not in CHANGES:
        raise BadRequest
    if name == "retire" and (question := consequences.ask_before_retiring(request, [deck])):
        return question
    apply(request, deck, name)
    return redirect(wall.address(deck))


@require_POST
def copy(request: HttpRequest, deck: Deck) -> HttpResponse:
    with wall.telling_refusals(request):
        original, deck = deck, workshop.copy(deck)
        wall.announce(request, deck, _("Copied “%s” as a new draft.") % original.name)
    return redirect(wall.address(deck))
