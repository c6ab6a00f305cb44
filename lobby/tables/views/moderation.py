"""The page on which a player reports something, and the host hides it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http.requests import SignedInRequest
from lobby.games.forms.submitted import valid
from lobby.games.table import Viewer
from lobby.games.views.access import Visit, at_table
from lobby.games.views.page import table_action

from ..actions import card_reports, moderation
from ..forms import ItemForm

MOST_SHOWN = 200


@require_safe
@at_table
def page(request: SignedInRequest, visit: Visit) -> HttpResponse:
    table, viewer = visit.table, visit.viewer
    if visit.game.one_device:  # Back could bring this page to the next player
        viewer = Viewer(visit.user, None, is_host=True)
    stories = moderation.shown_texts(table, viewer).exclude(seat__user=visit.user)
    lines = moderation.shown_messages(table, viewer)
    if not viewer.is_host:
        lines = lines.exclude(author=visit.user)
    named = list(zip(table.seats, table.names, strict=True))
    context = {
        "game": visit.game,
        "url": visit.game.get_absolute_url(),
        "viewer": viewer,
        "named": [(seat, name) for seat, name in named if seat.user and seat is not viewer.seat],
        "names": {seat.user_id: name for seat, name in named if seat.user_id},
        "stories": stories[:MOST_SHOWN],
        "lines": lines[:MOST_SHOWN],
        "cards": card_reports.shown_cards(table, viewer)[:MOST_SHOWN],
    }
    return render(request, "tables/moderation.html", context)


@table_action
def report(request: SignedInRequest, visit: Visit) -> HttpResponse:
    fields = valid(ItemForm(request.POST)).cleaned_data
    limits.REPORTS.spend(visit.user.pk)
    if fields["what"] == "card":
        visit.do(card_reports.report, fields["id"], fields["reason"])
    else:
        visit.do(moderation.report, fields["what"], fields["id"], fields["reason"])
    messages.success(request, _("Thank you. The site’s admin will see your report."))
    return redirect(visit.game)


@table_action
def hide(request: SignedInRequest, visit: Visit) -> HttpResponse:
    fields = valid(ItemForm(request.POST)).cleaned_data
    if fields["what"] == "card":
        visit.do(card_reports.hide, fields["id"])
    else:
        visit.do(moderation.hide, fields["what"], fields["id"])
    messages.success(request, _("It is hidden from everyone."))
    return redirect("moderate", visit.game.slug)
