"""The event's shared screen: the code, then progress, then each table's winner."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.http.requests import Request
from accounts.languages import on_site
from lobby.games.views.screen import NOBODY

from ..models import Event
from .host import live_context


@require_safe
@never_cache
def page(request: Request, token: str) -> HttpResponse:
    if event := Event.objects.filter(screen_link=token).first():
        translation.activate(on_site(event.language))
        return render(request, "events/screen.html", live_context(event) | NOBODY)
    if request.htmx:
        return HttpResponseClientRefresh()
    return render(request, "events/ended.html", NOBODY, status=HTTPStatus.NOT_FOUND)
