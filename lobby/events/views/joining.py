"""An event's invitation, and the way back for someone whose browser does not know them."""

import re
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests, limits
from accounts.holidays import end_holiday_to_play
from accounts.http.requests import Request, page_with_form, status_of
from accounts.signin import claims
from accounts.signin.adapter import note_invited, remember_destination
from lobby.games.views.page import go_to
from lobby.tables.forms import GuestForm
from lobby.tables.views.joining import ask_among, form_for, player_from

from .. import attendees, dealing, lost_seats
from ..models import Event


def is_in(request: Request, slug: str) -> bool:
    user = request.user
    return user.is_authenticated and attendees.events_of(user).filter(slug=slug).exists()


@never_cache
@page_with_form
def invitation(request: Request, token: str) -> HttpResponse:
    if not (event := Event.objects.filter(invitation=token).select_related("host").first()):
        return render(request, "events/ended.html", status=HTTPStatus.NOT_FOUND)
    if is_in(request, event.slug):
        return redirect(event)
    form = form_for(request)
    is_guest = isinstance(form, GuestForm)
    if is_guest and event.code:
        remember_destination(request)
        note_invited(request)
    context: dict[str, Any] = {"event": event, "preview": event.preview, "form": form}
    context["has_account"], status = not is_guest, HTTPStatus.OK
    try:
        if form.is_valid():
            if question := check(request, form, event) if isinstance(form, GuestForm) else None:
                return question
            player = player_from(request, form, limits.EVENT_GUESTS)
            dealing.arrive(event, player)
            end_holiday_to_play(request, player)
            return redirect(event)
    except ValidationError as refusal:
        context["refusal"], status = refusal.messages[0], status_of(refusal)
    return render(request, "events/invitation.html", context, status=status)


def check(request: Request, form: GuestForm, event: Event) -> HttpResponse | None:
    """Refuse before a guest is made for nothing, or ask who they are. A second tap passes."""
    people = [each.user for each in event.present]
    if guests.with_key(form.return_key()) in people:
        return None
    attendees.check_takes_newcomers(event)
    return ask_among(request, form, people)


@never_cache
@page_with_form
def way_back(request: Request, slug: str) -> HttpResponse:
    path, user = reverse("event", args=[slug]), request.user
    if is_in(request, slug):
        return go_to(request, path)
    if user.is_authenticated and user.attendances.filter(event__slug=slug).exists():
        return render(request, "events/removed.html", status=HTTPStatus.NOT_FOUND)
    # The host's page asks for claims every few seconds, so no one need be told.
    place = claims.Place(lost_seats.place_of(slug[:40]), path, {}, announce=lambda claim: None)
    return claims.page_for(request, place)


@never_cache
@require_safe
def from_invitation(request: Request, token: str) -> HttpResponse:
    event = Event.objects.filter(invitation=token).first()
    return redirect("event_way_back", event.slug) if event else redirect("join_event", token)


def way_back_to(path: str) -> str | None:
    found = re.match(r"/events/([a-z0-9]{12})/", path)
    return reverse("event_way_back", args=[found[1]]) if found else None
