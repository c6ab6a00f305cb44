"""The page on which a chat app is connected, tested and removed. Tables and circles use it too."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import hooks, limits
from accounts.http.requests import SignedInRequest, page_with_form

from ..models import Notice, Webhook
from . import telegram
from .calling import is_allowed
from .notices import queue_test
from .sending import TEST, failure_in_words
from .services import SERVICES

MOST_AT_A_PLACE = 3


@dataclass(frozen=True)
class Place:
    """What the page is for: a player, a table or a circle."""

    purpose: str
    title: str
    back: str
    webhooks: QuerySet[Webhook]
    attach: Callable[[Webhook], object]
    #: The group's language. Empty for a player's own.
    language: str = ""

    @property
    def is_personal(self) -> bool:
        return self.purpose == Webhook.Purpose.PLAYER


class AddressForm(forms.Form):
    address = forms.CharField(max_length=500, widget=forms.URLInput({"autocomplete": "off"}))

    def __init__(self, *args: Any, place: Place, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.services = ["ntfy"] if place.is_personal else ["discord", "slack"]
        field = self.fields["address"]
        field.label = _("The topic’s address") if place.is_personal else _("The webhook’s address")
        if place.is_personal and is_allowed("https://ntfy.sh/"):
            field.initial = f"https://ntfy.sh/storytable-{get_random_string(16)}"

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"].rstrip("/")
        if not is_allowed(address):
            words = _("This site posts only to https:// addresses at: %(hosts)s.")
            raise forms.ValidationError(words, params={"hosts": ", ".join(settings.WEBHOOK_HOSTS)})
        path = address.removeprefix(f"https://{urlsplit(address).netloc}")
        for key in self.services:
            if re.fullmatch(SERVICES[key].path or "", path, re.ASCII):
                self.cleaned_data["service"] = key
                return address
        raise forms.ValidationError(_("That is not such an address. Was all of it copied?"))


def connect(request: SignedInRequest, place: Place, **fields: str) -> None:
    limits.WEBHOOKS.spend(request.user.pk)
    if place.is_personal:
        earlier = request.user.webhooks.filter(purpose=place.purpose)
        # One that works stays until Telegram has been paired.
        (earlier if "address" in fields else earlier.filter(address="")).delete()
    else:
        place.webhooks.filter(address__in=["", fields.get("address", "")]).delete()
    if not place.is_personal and place.webhooks.count() >= MOST_AT_A_PLACE:
        raise limits.TooMany(_("That is as many as can be connected. Remove one first."))
    fields |= {"purpose": place.purpose, "language": place.language}
    place.attach(webhook := request.user.webhooks.create(**fields))
    if webhook.address:
        queue_test(webhook)


def act(request: SignedInRequest, place: Place, form: AddressForm) -> bool:
    """Do what was posted. False if the form has an error to show."""
    match request.POST.get("do", "").split(":"):
        case ["telegram"] if telegram.is_offered():
            connect(request, place, service="telegram", pairing_code=get_random_string(22))
        case ["test", pk] if pk.isdecimal() and len(pk) < 19:
            limits.WEBHOOKS.spend(request.user.pk)
            for webhook in place.webhooks.filter(pk=pk, owner=request.user).exclude(address=""):
                queue_test(webhook)
        case ["remove", pk] if pk.isdecimal() and len(pk) < 19:
            place.webhooks.filter(pk=pk).delete()
        case ["connect"] if form.is_valid():
            connect(request, place, **form.cleaned_data)
        case _:
            return False
    return True


def rows_of(request: SignedInRequest, place: Place) -> list[dict[str, Any]]:
    tests = Notice.objects.filter(webhook=OuterRef("pk"), kind=TEST, status=Notice.Status.PENDING)
    shown = place.webhooks.filter(~Q(address="") | Q(pk__in=telegram.waiting()))
    return [
        {
            "webhook": webhook,
            "service": SERVICES[webhook.service].name,
            "is_mine": webhook.owner == request.user,
            "failure": failure_in_words(webhook),
            "pairing_link": webhook.pairing_code and telegram.link_for(webhook),
        }
        for webhook in shown.annotate(testing=Exists(tests)).select_related("owner").order_by("pk")
    ]


def page_for(request: SignedInRequest, place: Place) -> HttpResponse:
    """The caller has checked that this user may manage the place."""
    form = AddressForm(request.POST if request.POST.get("do") == "connect" else None, place=place)
    try:
        if request.method == "POST" and act(request, place, form):
            if place.is_personal:
                hooks.preferences_changed(request.user)
            return redirect(request.path)
    except limits.TooMany as refusal:
        messages.error(request, refusal.messages[0])
    context = {"place": place, "form": form, "rows": rows_of(request, place)}
    return render(
        request, "notices/chat_apps.html", context | {"has_telegram": telegram.is_offered()}
    )


@login_required
@never_cache
@page_with_form
def own(request: SignedInRequest) -> HttpResponse:
    """A player's own chat app. It also lists those that they have connected for groups."""
    mine, back = request.user.webhooks.all(), reverse("preferences")
    place = Place(Webhook.Purpose.PLAYER, str(_("Settings")), back, mine, attach=lambda _new: None)
    return page_for(request, place)
