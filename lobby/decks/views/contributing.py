"""The link by which others add pictures to a private deck. Each sees only what they have sent."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http.requests import View, page_with_form, posted

from .. import pictures
from ..forms import ContributorForm
from ..models import Contributor, Deck
from ..serving import serve
from . import transfer


def deck_at(token: str) -> Deck | None:
    decks = Deck.objects.filter(contribution_link=token, owner__is_active=True)
    return decks.select_related("owner").first()


def session_key(deck: Deck) -> str:
    return f"contributor-{deck.pk}"


def contributor_of(request: HttpRequest, deck: Deck) -> Contributor | None:
    return deck.contributors.filter(pk=request.session.get(session_key(deck), 0)).first()


def link_ended(request: HttpRequest) -> HttpResponse:
    return render(request, "decks/own/link_ended.html", status=HTTPStatus.NOT_FOUND)


def for_contributor(view: View) -> View:
    """Decorate a view of a deck, for someone who has given their name at its open link."""

    @wraps(view)
    def checked(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
        deck = deck_at(token)
        if not (deck and (contributor := contributor_of(request, deck))):
            return link_ended(request)
        return view(request, deck, contributor=contributor, **arguments)

    return checked


@never_cache
@page_with_form
def page(request: HttpRequest, token: str) -> HttpResponse:
    if not (deck := deck_at(token)):
        return link_ended(request)
    form = ContributorForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        try:
            limits.CONTRIBUTORS.spend(limits.address_of(request))
        except limits.TooMany as refusal:
            form.add_error(None, refusal)
        else:
            new = deck.contributors.create(name=form.cleaned_data["name"])
            request.session[session_key(deck)] = new.pk
            return redirect("contribute", token)
    context: dict[str, Any] = {"deck": deck, "form": form, "token": token}
    if not form.is_bound and (contributor := contributor_of(request, deck)):
        context |= transfer.upload_context(request, deck, contributor)
        context["contributor"] = contributor
        context["sent"] = contributor.cards.filter(hidden=False).select_related("picture")
    response = render(request, "decks/own/contribute.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
def take_back(
    request: HttpRequest, deck: Deck, contributor: Contributor, card_id: int
) -> HttpResponse:
    contributor.cards.filter(pk=card_id, pending=True).delete()
    assert deck.owner_id
    pictures.forget_unused_of(deck.owner_id)
    return redirect(reverse("contribute", args=[deck.contribution_link], fragment="wall"))


@require_POST
def leave(request: HttpRequest, deck: Deck, contributor: Contributor) -> HttpResponse:
    """Let the next person at this device give their own name."""
    del request.session[session_key(deck)]
    return redirect("contribute", deck.contribution_link)


def picture(request: HttpRequest, deck: Deck, contributor: Contributor, name: str) -> HttpResponse:
    if not contributor.cards.filter(picture__name=name, hidden=False).exists():
        raise Http404
    return serve(request, name)
