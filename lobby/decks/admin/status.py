"""Publishing, retiring and copying decks, and taking one private."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.http.requests import page_with_form, posted

from .. import workshop
from ..forms import OwnerForm
from ..models import Deck
from ..owners import handover
from ..views import wall
from . import consequences

CHANGES: dict[str, tuple[Callable[[Deck], None], Any]] = {
    "publish": (workshop.publish, _("“%s” is published: hosts can choose it for a new table.")),
    "retire": (workshop.retire, _("“%s” is retired. Games that have started keep their cards.")),
    "default": (workshop.make_default, _("“%s” is now the first choice for new tables.")),
    "join": (workshop.join_default, _("New tables now mix “%s” with the default deck.")),
    "unjoin": (partial(workshop.join_default, joins=False), _("New tables no longer mix in “%s”.")),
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


@page_with_form
def make_private(request: HttpRequest, deck: Deck) -> HttpResponse:
    form = OwnerForm(posted(request))
    if form.is_valid():
        owner = form.cleaned_data["owner"]
        with wall.telling_refusals(request):
            handover.make_private(deck, owner)
            words = _("The deck is now private. %(name)s finds it under My decks.")
            messages.success(request, words % {"name": owner.name})
        return redirect("admin:decks_deck_changelist")
    context = admin.site.each_context(request) | {
        "title": _("Make “%s” private?") % deck.name,
        "form": form,
        "others": handover.shared_with_other_decks(deck),
        **consequences.of_withdrawing([deck])[0],
    }
    return TemplateResponse(request, "admin/decks/deck/private_confirmation.html", context)
