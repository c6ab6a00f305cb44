"""Changing cards on the wall: one in place, or many at once."""

import re
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from .. import limits, pictures, translations, usage, workshop
from ..models import Card, Deck
from ..refusal import Refusal
from ..transfer.cells import tidy, tidy_list
from ..transfer.plan import LONGEST
from . import wall


def cleaned(field: str, typed: str, language: str = "") -> str:
    text = tidy_list(typed) if field == "other_names" else tidy(typed)
    if field == "name" and not text and not language:
        raise Refusal(_("A card needs a name."))
    if len(text) > LONGEST[field]:
        raise Refusal(_("That is more than %(most)d characters.") % {"most": LONGEST[field]})
    return text


def save_texts(request: HttpRequest, deck: Deck, card_id: int) -> None:
    """Save only the fields that were sent, so that two editors do not undo each other's work."""
    language = wall.language_edited(request)
    sent = [name for name in LONGEST if name in request.POST]
    texts: dict[str, Any] = {name: cleaned(name, request.POST[name], language) for name in sent}
    if not texts:
        raise BadRequest
    with workshop.editing(deck):
        card = deck.cards.filter(pk=card_id)
        if language and (old := card.first()):
            own = {name: texts.pop(name) for name in translations.TRANSLATED if name in texts}
            texts["translations"] = translations.changed(old.translations, language, own)
        if not card.update(**texts):
            raise Refusal(_("The card has been deleted."))
        if "name" in texts:
            workshop.typeset_again(deck, card)
    if deck.owner_id:
        pictures.forget_unused_of(deck.owner_id)


@require_POST
def edit(request: HttpRequest, deck: Deck, card_id: int) -> HttpResponse:
    if request.headers.get("Accept") != "application/json":
        with wall.telling_refusals(request):
            save_texts(request, deck, card_id)
            return redirect(f"{wall.address_for(request, deck)}#card-{card_id}")
        return redirect(wall.address_for(request, deck))
    try:
        save_texts(request, deck, card_id)
    except Refusal as refusal:
        return JsonResponse({"refusal": " ".join(refusal.reasons)}, status=422)
    context = wall.context(deck)
    readiness = render_to_string("decks/readiness.html", context)
    card = deck.cards.filter(pk=card_id).select_related("picture").first()
    picture = card and card.picture.url  # a word card's has changed with its name
    return JsonResponse(
        {"readiness": readiness, "warnings": context["warnings"], "picture": picture}
    )


@require_POST
def change_many(request: HttpRequest, deck: Deck) -> HttpResponse:
    # The page sends the ids as one field, because Django limits a request's fields.
    ids = re.findall(r"[0-9]{1,18}", ",".join(request.POST.getlist("cards")))[: limits.CARDS]
    with wall.telling_refusals(request):
        with workshop.editing(deck):
            chosen = deck.cards.filter(pk__in=ids)
            if not (count := chosen.count()):
                raise Refusal(_("Select some cards first."))
            done = change(chosen, deck, request.POST)
        wall.announce(request, deck, done % {"count": count})
        if deck.owner_id:
            pictures.forget_unused_of(deck.owner_id)
        for table in usage.outgrown_by(deck):
            messages.warning(request, _("The deck is now too small for the table %s.") % table)
    return redirect(wall.address_for(request, deck))


def change(cards: QuerySet[Card], deck: Deck, form: Any) -> str:
    match form.get("do", "").split(":"):
        case ["retire"]:
            cards.update(retired=True)
            return _("Cards retired: %(count)d.")
        case ["restore"]:
            if cards.filter(hidden=True):
                raise Refusal(_("A card that was hidden after a report cannot be restored."))
            cards.update(retired=False, pending=False)
            return _("Cards restored: %(count)d.")
        case ["keep"]:
            cards.filter(pending=True).update(retired=False, pending=False)
            return _("Cards kept: %(count)d.")
        case ["delete"]:
            cards.delete()
            return _("Cards deleted: %(count)d.")
        case ["credit"]:
            cards.update(credit=cleaned("credit", form.get("credit", "")))
            return _("Cards credited: %(count)d.")
        case ["kind", kind] if kind in deck.needs.kinds:
            cards.update(kind=kind)
            workshop.typeset_again(deck, cards)
            return _("Cards moved: %(count)d.")
    raise BadRequest
