"""The shared screen: what an onlooker may know, for whoever has the link."""

from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.http.requests import Request

from ..table import ONLOOKER, table_on_screen
from .context import page_context
from .page import is_current
from .sound import play_for

# The host often opens the screen in their own browser, and nothing of theirs is for the room.
NOBODY = {"user": AnonymousUser(), "messages": ()}


@require_safe
@never_cache
def screen(request: Request, token: str) -> HttpResponse:
    if not (table := table_on_screen(token)):
        if request.htmx:
            return HttpResponseClientRefresh()
        return render(request, "games/table/screen_ended.html", NOBODY, status=HTTPStatus.NOT_FOUND)
    if request.htmx and is_current(request, table.game.version_for(None)):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    translation.activate(table.game.language_code)
    context = page_context(table, ONLOOKER) | NOBODY
    return render(
        request, "games/table/answer.html" if request.htmx else "games/table/screen.html", context
    )


@require_safe
@never_cache
def listen(request: Request, token: str, key: str) -> HttpResponse:
    if not (table := table_on_screen(token)):
        raise Http404
    return play_for(request, table, ONLOOKER, key)
