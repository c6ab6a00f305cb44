"""My decks: the workshop, for any account's private decks."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.http.requests import SignedInRequest, View, page_with_form, posted

from .. import editions, pictures, usage, workshop
from ..access import with_covers
from ..forms import NameForm, NewDeckForm, SharingForm
from ..models import Deck, Quota
from ..owners import handover, quotas
from ..refusal import Refusal
from . import transfer, wall


def for_owner(view: View) -> View:
    """Decorate a view of a deck. To anyone but its owner, the deck does not exist."""

    @login_required
    @never_cache
    @wraps(view)
    def checked(request: SignedInRequest, deck_id: int, **arguments: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(request.user.decks, pk=deck_id), **arguments)

    return checked


@login_required
@never_cache
@page_with_form
def my_decks(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.is_guest:
        messages.info(request, _("To make a deck you need an account. You keep your seats."))
        return redirect_to_login(request.path, "account_signup")
    form = NewDeckForm(posted(request), instance=Deck(owner=user))
    if form.is_valid():
        try:
            with transaction.atomic():
                quotas.check_room(user.pk, decks=1)
                return redirect(form.save())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        except IntegrityError:
            form.add_error("name", _("A deck with this name already exists."))
    context = {
        "form": form,
        "decks": with_covers(user.decks.order_by("name")),
        "quota": Quota.current(),
        "used": quotas.usage_of(user.pk),
        "kept_by_games": user.pictures.filter(cards=None).exclude(editions=None).count(),
    }
    return render(request, "decks/own/list.html", context)


@login_required
@require_POST
def withdraw_deleted(request: SignedInRequest) -> HttpResponse:
    """Take the pictures of deleted cards out of the games that still hold them."""
    editions.withdraw(request.user.pictures.filter(cards=None))
    pictures.forget_unused_of(request.user.pk)
    messages.success(request, _("They are gone. Those games have plain cards in their place."))
    return redirect("my_decks")


@page_with_form
def page(request: SignedInRequest, deck: Deck) -> HttpResponse:
    rename = NameForm(posted(request), instance=Deck.objects.get(pk=deck.pk))
    if rename.is_valid():
        rename.instance.save(update_fields=["name"])
        return redirect(deck)
    link = deck.contribution_link
    context = {
        "rename": rename,
        **dict.fromkeys(["may_change", "may_add", "may_delete"], True),
        "may_offer": may_offer(request),
        "link": link and settings.SITE_URL + reverse("contribute", args=[link]),
    }
    context |= transfer.upload_context(request, deck) | wall.context(deck)
    context |= wall.language_context(request, deck)
    return render(request, "decks/own/workshop.html", context)


def may_offer(request: SignedInRequest) -> bool:
    return request.user.is_staff and request.user.has_perms(["decks.add_deck", "decks.change_deck"])


@require_POST
def share(request: SignedInRequest, deck: Deck) -> HttpResponse:
    this = Deck.objects.filter(pk=deck.pk)
    match transfer.valid(SharingForm(request.POST))["do"]:
        case "open_link":
            this.filter(contribution_link=None).update(contribution_link=get_random_string(22))
            return redirect(f"{wall.address(deck)}?together#together")
        case "close_link":
            this.update(contribution_link=None)
            messages.success(request, _("The link is closed. What was sent by it stays."))
        case "show_in_books":
            this.update(in_shared_books=True)
            messages.success(request, _("A book’s share link now shows this deck’s cards."))
        case "hide_in_books":
            this.update(in_shared_books=False)
            messages.success(
                request, _("A book’s share link now shows plain cards in their place.")
            )
    return redirect(deck)


@require_POST
def copy(request: SignedInRequest, deck: Deck) -> HttpResponse:
    with wall.telling_refusals(request):
        deck = workshop.copy(deck)
    return redirect(deck)


@page_with_form
def delete(request: SignedInRequest, deck: Deck) -> HttpResponse:
    if request.method == "POST":
        workshop.delete(deck)
        messages.success(request, _("“%s” is deleted.") % deck.name)
        return redirect("my_decks")
    context = {"deck": deck, "tables": usage.gathering_tables(deck)}
    return render(request, "decks/own/delete.html", context)


@page_with_form
def offer(request: SignedInRequest, deck: Deck) -> HttpResponse:
    if not may_offer(request):
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "decks/own/offer.html", {"deck": deck})
    with wall.telling_refusals(request):
        handover.offer_to_site(deck)
        wall.announce(request, deck, _("“%s” is now the site’s, and is published.") % deck.name)
    return redirect(Deck.objects.get(pk=deck.pk))
