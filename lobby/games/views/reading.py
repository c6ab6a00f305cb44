"""Pages to read: the rules, an example turn, the whole chat and the record."""

from mimetypes import guess_type

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.http.requests import SignedInRequest

from ..board.chat import lines_of
from ..registry import GAMES
from ..stories.record import record_of
from .access import Visit, at_table

WHOLE_CHAT = 2000


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, GAMES[game].template("rules"), {"kind": GAMES[game]})


@require_safe
def example(request: HttpRequest, game: str) -> HttpResponse:
    """An illustrated turn. A table's script plays the same scenes without leaving the table."""
    if game not in GAMES or not GAMES[game].has_example:
        raise Http404
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        back = reverse("rules", args=[game])
    return render(request, GAMES[game].template("example"), {"kind": GAMES[game], "back": back})


@require_safe
@gzip_page
@cache_control(public=True, max_age=24 * 3600)
def showcase(request: HttpRequest, game: str, file: str) -> HttpResponse:
    if game not in GAMES or file not in GAMES[game].showcase:
        raise Http404
    return HttpResponse((GAMES[game].starter_folder / file).read_bytes(), guess_type(file)[0])


@require_safe
@at_table
def whole_chat(request: SignedInRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    hidden = table.view(visit.viewer.number).chat.hidden_topic if table.state else None
    context = {"game": visit.game, "lines": lines_of(table, hidden, WHOLE_CHAT)}
    return render(request, "games/table/whole_chat.html", context)


@require_safe
@at_table
def record(request: SignedInRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not game.is_finished:
        raise Http404
    return JsonResponse(
        record_of(visit.table),
        json_dumps_params={"ensure_ascii": False},
        headers={
            "Content-Disposition": f'attachment; filename="{game.kind_slug}-{game.slug}.json"'
        },
    )
