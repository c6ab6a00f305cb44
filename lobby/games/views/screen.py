"""The shared screen: what an onlooker may know, for whoever has the link."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.http import Request

from ..board import Boards
from ..table import ONLOOKER, table_on_screen
from .sound import play_for


@require_safe
@never_cache
def screen(request: Request, token: str) -> HttpResponse:
    if not (table := table_on_screen(token)):
        if request.htmx:
            return HttpResponseClientRefresh()
        raise Http404
    context = Boards(table, [ONLOOKER]).context(ONLOOKER)
    return render(request, "games/answer.html" if request.htmx else "games/screen.html", context)


@require_safe
@never_cache
def listen(request: Request, token: str, key: str) -> HttpResponse:
    if not (table := table_on_screen(token)):
        raise Http404
    return play_for(request, table, ONLOOKER, key)
