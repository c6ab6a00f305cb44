"""Decides who may open an event's pages."""

from functools import wraps

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.http.requests import Request, View
from lobby.games.views.page import go_to

from ..attendees import events_of
from ..models import Event


def for_attendees(view: View) -> View:
    """Decorate a view of an event. An outsider gets the same answer whether or not it exists."""

    @never_cache
    @wraps(view)
    def checked(request: Request, slug: str) -> HttpResponseBase:
        user = request.user
        if not (user.is_authenticated and (event := events_of(user).filter(slug=slug).first())):
            return go_to(request, reverse("event_way_back", args=[slug]))
        try:
            return view(request, event)
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
            return redirect("event", slug)

    return checked


def for_the_host(view: View) -> View:
    @for_attendees
    @wraps(view)
    def checked(request: Request, event: Event) -> HttpResponseBase:
        if request.user.pk != event.host_id:
            raise Http404
        return view(request, event)

    return checked


def reload_unless_at(request: Request, standing: str) -> HttpResponse | None:
    """Have a page that refreshes one part of itself load again, if the rest is out of date."""
    is_stale = request.htmx and request.GET.get("shown", standing) != standing
    return HttpResponseClientRefresh() if is_stale else None
