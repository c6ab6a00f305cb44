"""The circle's book: to read, to print and to download."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.http.attachments import attachment
from accounts.http.requests import SignedInRequest
from lobby.games.models import Text
from lobby.games.stories import access, recordings
from lobby.games.stories.anthology import Leaf, as_one_file, rendered
from lobby.games.table import Table

from .. import book
from ..models import Circle
from .access import for_members

LEAVES_A_PAGE = 60


def in_order(request: SignedInRequest, circle: Circle) -> list[tuple[str, Leaf]]:
    arrange = book.by_teller if request.GET.get("by") == "teller" else book.by_date
    return arrange(book.leaves_for(circle, request.user))


@require_safe
@for_members
def page(request: SignedInRequest, circle: Circle) -> HttpResponse:
    leaves = in_order(request, circle)
    size = len(leaves) + 1 if "whole" in request.GET else LEAVES_A_PAGE
    part = Paginator(leaves, size).get_page(request.GET.get("page"))
    context = {"circle": circle, "page": part, "leaves": list(rendered(list(part)))}
    return render(request, "circles/book.html", context)


@require_safe
@for_members
def download(request: SignedInRequest, circle: Circle) -> HttpResponseBase:
    pieces = as_one_file(circle.name, in_order(request, circle))
    return attachment(request, pieces, "text/html; charset=utf-8", f"storybook-{circle.slug}.html")


@require_safe
@for_members
def listen(request: SignedInRequest, circle: Circle, key: str) -> HttpResponse:
    """The recording of a story that its teller has opened. A table serves its own."""
    opened = circle.opened_stories.filter(text__recording__key=key, text__hidden=False).first()
    if not (opened and opened.text.recording):
        raise Http404
    return recordings.serve(request, opened.text.recording)


@require_POST
@for_members
def decide(request: SignedInRequest, circle: Circle, text_id: int) -> HttpResponse:
    """Open one's own true story to the circle, or keep it to its table."""
    own = Text.objects.filter(seat__user=request.user, seat__game__in=circle.games, erased=False)
    text = get_object_or_404(own, pk=text_id)
    game = text.seat.game
    if not (game.kind.true_stories and text.pk in access.revealed(Table(game))):
        raise Http404
    if request.POST.get("decision") == "open":
        circle.opened_stories.get_or_create(text=text)
    elif request.POST.get("decision") == "keep":
        circle.opened_stories.filter(text=text).delete()
    here = reverse(
        "circle_book", args=[circle.slug], query=request.GET, fragment=f"story-{text.pk}"
    )
    return redirect(here)
