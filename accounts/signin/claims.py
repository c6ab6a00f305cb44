"""The way back for a guest with no address: they say who they are, and another player agrees."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRefresh

from .. import limits
from ..fields import LineField
from ..http.requests import Request
from ..models import NAME_LIMIT, Claim

LASTS = timedelta(days=3)
MOST_SHOWN = 5


@dataclass(frozen=True)
class Place:
    """A table or a circle, as someone who cannot get in may know it."""

    key: str
    path: str
    preview: dict[str, str]
    #: Tells whoever can approve. Its answer must not show whether the place exists.
    announce: Callable[[Claim], object]


class ClaimForm(forms.Form):
    name = LineField(label=_("The name that you play under"), max_length=NAME_LIMIT)


class ClaimAnswerForm(forms.Form):
    """With no guest, the claim is declined."""

    claim = forms.IntegerField(min_value=1, max_value=2**62)
    guest = forms.IntegerField(min_value=1, required=False)


def current() -> QuerySet[Claim]:
    return Claim.objects.filter(made_at__gt=timezone.now() - LASTS)


def waiting_at(key: str) -> QuerySet[Claim]:
    return current().filter(place=key, approved=None).order_by("-pk")


def forget_old_claims() -> None:
    Claim.objects.exclude(pk__in=current()).delete()


def make_claim(request: Request, place: Place, name: str) -> None:
    limits.CLAIMS.spend(limits.address_of(request))
    user = request.user
    is_same = user.is_authenticated and user.is_guest and user.name.casefold() == name.casefold()
    claim = Claim.objects.create(
        place=place.key,
        name=name,
        number=get_random_string(4, "0123456789"),
        guest_id=user.pk if is_same else None,
    )
    request.session[place.key] = claim.pk
    place.announce(claim)


def page_for(request: Request, place: Place) -> HttpResponse:
    """The page for someone who may not see the place. It is the same whoever they say they are."""
    claim = current().filter(pk=request.session.get(place.key, 0), place=place.key).first()
    if request.htmx:
        is_waiting = claim and claim.approved is None
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if claim and claim.approved and (guest := claim.guest) and guest.is_guest and guest.is_active:
        # Someone else who is signed in here is first told that this signs them out.
        if "enter" in request.POST or not request.user.is_authenticated:
            claim.delete()
            get_adapter().login(request, guest)
            return redirect(place.path)
    elif claim and claim.approved:
        claim = None
    form = ClaimForm(request.POST if "name" in request.POST else None)
    if form.is_valid():
        try:
            make_claim(request, place, form.cleaned_data["name"])
        except limits.TooMany as refusal:
            form.add_error(None, refusal)
        else:
            if claim:
                claim.delete()
            return redirect(request.path)
    context: dict[str, Any] = {"form": form, "claim": claim, "place": place}
    response = render(request, "accounts/way_back.html", context | {"preview": place.preview})
    response["X-Robots-Tag"] = "noindex"
    return response
