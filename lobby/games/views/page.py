"""The table's own page, and the answer to anything that is done on it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.http.requests import Request, SignedInRequest
from lobby.engine.values import IllegalMove

from .. import my_tables
from ..actions.from_forms import refusal_notice
from ..actions.player import note_chapters_seen
from ..board import rendering, shortcuts
from ..board.words import draft_words
from ..regions import Words
from ..stories import drafts
from ..stories.record import chapters_context
from .access import Visit, at_table
from .context import page_context


class SeenForm(forms.Form):
    count = forms.IntegerField()


@require_safe
@at_table
def table(request: SignedInRequest, visit: Visit) -> HttpResponse:
    if request.htmx:  # a page whose socket is down
        if is_current(request, visit.game.version_for(visit.viewer.number)):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        context = page_context(visit.table, visit.viewer)
        return render(request, "games/table/answer.html", context)
    return whole_page(
        request, visit, {"news": news(visit), "is_first_practice": is_first_practice(visit)}
    )


def is_current(request: Request, version: int) -> bool:
    """Whether a page that asks for the board has this version of it already."""
    return request.headers.get("Board-Version") == str(version)


def is_first_practice(visit: Visit) -> bool:
    """Whether this is the first turn of someone who has never played this game."""
    game, table = visit.game, visit.table
    may_offer = game.practice and not game.one_device and game.is_running and game.kind.has_example
    if not may_offer or table.rules.chapter_count(table.state):
        return False
    earlier = visit.user.seats.filter(game__kind_slug=game.kind_slug).exclude(game=game)
    return not earlier.exclude(number=None).exists()


def news(visit: Visit) -> dict[str, Any] | None:
    """The turns that have been revealed since this player last looked."""
    seat, table = visit.viewer.seat, visit.table
    if seat is None or table.state is None:
        return None
    chapters = table.rules.chapters(table.state)
    missed = chapters[seat.chapters_seen :]
    if not missed or table.game.is_live:
        return None
    return chapters_context(table, missed) | {"count": len(chapters)}


@require_POST
@at_table
def seen(request: SignedInRequest, visit: Visit) -> HttpResponse:
    """Note that the player has read the news. Loading it does not count, since a prefetch does."""
    seat, table, form = visit.viewer.seat, visit.table, SeenForm(request.POST)
    if seat and table.state and form.is_valid():
        revealed = table.rules.chapter_count(table.state)
        note_chapters_seen(seat, min(form.cleaned_data["count"], revealed))
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if request.htmx else redirect(visit.game)


def whole_page(
    request: SignedInRequest, visit: Visit, extra: dict[str, Any], status: int = HTTPStatus.OK
) -> HttpResponse:
    context = page_context(visit.table, visit.viewer) | {
        "whole_page": True,
        "draft": draft_words(drafts.current(visit.table, visit.viewer)),
        "next_seat": my_tables.next_waiting(visit.user, besides=visit.game),
    }
    return render(request, "games/table/table.html", context | extra, status=status)


def table_action(
    act: Callable[[SignedInRequest, Visit], HttpResponse | None],
) -> Callable[..., HttpResponseBase]:
    """Decorate the view of a form on the table's page. A refusal is shown beside what was typed."""

    @require_POST
    @at_table
    @wraps(act)
    def answer(request: SignedInRequest, visit: Visit) -> HttpResponse:
        notice: dict[str, Any] = {}
        status = HTTPStatus.OK
        try:
            if response := act(request, visit):
                return response
        except (IllegalMove, ValidationError) as error:
            if not visit.look_again():
                return go_to(request, "/")
            notice, status = refusal_notice(error, visit.table, request.POST)

        viewer = visit.table.viewer(visit.user.pk)
        if viewer is None:
            return go_to(request, "/")
        visit.viewer = viewer
        if request.htmx:
            context = page_context(visit.table, viewer) | notice
            response = render(request, "games/table/answer.html", context, status=status)
            if notice.get("calm"):  # the page takes this as the answer to its earlier try
                response["X-Repeated"] = "true"
            return response
        if not notice:
            return redirect(visit.game)
        if notice.get("typed") and "text" in request.POST:
            saved = draft_words(drafts.current(visit.table, viewer))
            notice["draft"] = Words(
                request.POST.get("title", ""),
                request.POST["text"],
                saved.recording if saved else None,
            )
        notice["refused"] = request.POST.dict()
        return whole_page(request, visit, notice, status)

    return answer


def go_to(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@require_safe
@at_table
def next_table(request: SignedInRequest, visit: Visit) -> HttpResponse:
    seat = my_tables.next_waiting(visit.user, besides=visit.game)
    context = {"link": shortcuts.link_to(seat)}
    return HttpResponse(rendering.render_template("games/board/next_table_link.jinja", context))
