"""The storybook, its share link, and a teller's own stories."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http.attachments import attachment
from accounts.http.requests import SignedInRequest

from ..actions import player
from ..models import Game, Seat, Text
from ..stories import access, erasing, purge, recordings
from ..stories.book import book_context, styles_of, with_media
from ..table import Table, Viewer
from ..transaction.submit import submit
from .access import Visit, at_table
from .page import table_action

TABLES_A_PAGE = 10


@require_safe
@at_table
def book(request: SignedInRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    context = book_context(visit.table) | {"my_seat": visit.viewer.seat, "version": game.revision}
    if game.one_device:  # there is no telling who holds it
        context |= {"my_seat": None, "may_erase_any": game.is_finished}
    context["draft_slot"] = visit.table.draft_slot(visit.viewer)
    context["has_private_cards"] = any(card.is_private for card in visit.table.cards.values())
    if game.share_link:
        context["share_url"] = settings.SITE_URL + reverse("shared_book", args=[game.share_link])
    return render(request, "games/book/book.html", context)


@require_safe
@at_table
def download(request: SignedInRequest, visit: Visit) -> HttpResponseBase:
    styles = styles_of(visit.table.kind)
    context = book_context(visit.table) | {"embed": True, "styles": styles}
    pieces = with_media(render_to_string("games/book/download.html", context, request), context)
    name = f"storybook-{visit.game.slug}.html"
    return attachment(request, pieces, "text/html; charset=utf-8", name)


@table_action
def share(request: SignedInRequest, visit: Visit) -> HttpResponse:
    visit.do(player.share_book, request.POST.get("open") == "yes")
    return redirect(reverse("stories", args=[visit.game.slug], fragment="share"))


@require_safe
@never_cache
def shared_book(request: HttpRequest, token: str, key: str | None = None) -> HttpResponse:
    context = book_context(Table(get_object_or_404(Game, share_link=token)), shared=True)
    if key is None:
        response = render(request, "games/book/shared.html", context | {"url": request.path})
        response["X-Robots-Tag"] = "noindex"
        return response
    for text in context["texts"].values():
        if text.recording and text.recording.key == key and not text.hidden:
            return recordings.serve(request, text.recording)
    raise Http404


@login_required
@require_safe
@never_cache
def my_stories(request: SignedInRequest) -> HttpResponse:
    seats = request.user.seats.exclude(number=None).select_related("game__host").order_by("-game")
    page = Paginator(seats, TABLES_A_PAGE).get_page(request.GET.get("page"))
    tables = [own_part(seat) for seat in page]
    return render(request, "games/book/my_stories.html", {"page": page, "tables": tables})


def own_part(seat: Seat) -> dict[str, Any]:
    table = Table(seat.game)
    own = access.told_by(seat).select_related("recording")
    return {
        "seat": seat,
        "texts": [text for text in own if text.body or text.title or text.recording],
        "told": access.readable(table, None),
        "draft_slot": table.draft_slot(Viewer(seat.user, seat, is_host=False)),
        "round_is_on": access.tests_memory(seat.game),
    }


def own_text(request: SignedInRequest, text_id: int) -> Text:
    on_my_device = Q(seat__on_device=True, seat__game__host=request.user)
    mine = Q(seat__user=request.user) | on_my_device & Q(seat__game__status=Game.Status.FINISHED)
    seat = get_object_or_404(Text, mine, pk=text_id).seat
    return get_object_or_404(access.told_by(seat), pk=text_id)


@login_required
@require_safe
@never_cache
def my_recording(request: SignedInRequest, text_id: int) -> HttpResponse:
    text = own_text(request, text_id)
    if text.recording and not text.hidden:
        return recordings.serve(request, text.recording)
    raise Http404


@login_required
@require_POST
def decide(request: SignedInRequest, text_id: int) -> HttpResponse:
    """Share, stop sharing or erase one's own story.

    Open to a teller for ever, even one who has been removed from the table.
    """
    text = own_text(request, text_id)
    rows, game = Text.objects.filter(pk=text.pk, erased=False), text.seat.game
    if "in_book" in request.POST:
        back = reverse("stories", args=[game.slug])
    else:
        page = request.POST.get("page")
        back = reverse("my_stories", query={"page": page} if page else None)
    if request.POST.get("decision") == "erase":
        files = recordings.files_of(request.user)
        submit(game.pk, lambda table: erasing.erase(table, rows))
        purge.forget_words()
        if warnings := recordings.warnings_about(files):
            messages.warning(request, " ".join([_("The story is gone from the game."), *warnings]))
        else:
            messages.success(request, _("It is erased. The scores stay as they were."))
    else:
        rows.update(shared=request.POST.get("decision") == "share")
        return redirect(f"{back}#story-{text.pk}")
    return redirect(back)
