"""A game's private pictures, each for those who may see the page whose address it is under."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from lobby.decks.editions import Face
from lobby.decks.serving import serve

from ..models import Game
from ..stories.book import book_context
from ..table import Table, table_at, table_on_screen


def serve_from(request: HttpRequest, cards: Iterable[Face], name: str) -> HttpResponse:
    if not any(card.picture == name for card in cards):
        raise Http404
    return serve(request, name)


@require_safe
def at_table(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    table = table_at(slug)
    if not (table and table.viewer(request.user.pk)):
        raise Http404
    return serve_from(request, table.cards.values(), name)


@require_safe
def on_screen(request: HttpRequest, token: str, name: str) -> HttpResponse:
    if not (table := table_on_screen(token)):
        raise Http404
    return serve_from(request, table.cards.values(), name)


@require_safe
def in_shared_book(request: HttpRequest, token: str, name: str) -> HttpResponse:
    table = Table(get_object_or_404(Game, share_link=token))
    book = book_context(table, shared=True)
    shown = {card for chapter in book["chapters"] for card in table.kind.cards_in(chapter)}
    return serve_from(request, (card for card in book["cards"].values() if card.id in shown), name)
