"""Making a circle, its page, and its next game."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.holidays import end_holiday_to_play
from accounts.http.requests import SignedInRequest, page_with_form, posted
from accounts.signin import claims
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks.memberships import UNFINISHED
from lobby.games.models import Seat
from lobby.games.registry import GAMES
from lobby.games.views.access import Visit, at_table

from .. import games, members, notices
from ..forms import NameForm, UsualGameForm
from ..models import Circle
from .access import for_members


@login_required
@page_with_form
def new(request: SignedInRequest) -> HttpResponse:
    if request.user.is_guest:
        messages.info(request, _("To make a circle you need an account. You keep your seats."))
        return redirect_to_login(request.path, "account_signup")
    form = NameForm(posted(request))
    if form.is_valid():
        try:
            limits.TABLES.spend(request.user.pk)
            return redirect(games.make_empty(request.user, form.cleaned_data["name"]))
        except limits.TooMany as refusal:
            form.add_error(None, refusal)
    return render(request, "circles/new.html", {"form": form})


@page_with_form
@at_table
def from_table(request: SignedInRequest, visit: Visit) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": visit.game.name})
    try:
        if form.is_valid():
            visit.do(games.make_from, form.cleaned_data["name"])
    except IllegalMove:
        return redirect(visit.game)
    if visit.game.group_path or not visit.game.is_finished:
        return redirect(visit.game.group_path or visit.game)
    return render(request, "circles/new.html", {"form": form, "game": visit.game})


@require_safe
@for_members
def page(request: SignedInRequest, circle: Circle) -> HttpResponse:
    user = request.user
    players = Seat.objects.filter(removed=False, asking=False).select_related("user")
    tables = circle.games.filter(status__in=UNFINISHED).defer("state").select_related("host")
    tables = tables.prefetch_related(Prefetch("seats", players, to_attr="players")).order_by("pk")
    gathering = {table.kind_slug for table in tables if table.is_open}
    waiting = claims.waiting_at(notices.place_of(circle.slug))[: claims.MOST_SHOWN]
    context = {
        "circle": circle,
        "tables": [(t, next((s for s in t.players if s.user == user), None)) for t in tables],
        "can_start": [kind for kind in GAMES.values() if kind.slug not in gathering],
        "standings": members.standings(circle),
        "claims": [
            (claim, [(guest, guest.name) for guest in guests])
            for claim in waiting
            if (guests := notices.guests_for(circle, user, claim))
        ],
    }
    return render(request, "circles/circle.html", context)


@require_POST
@for_members
def play_next(request: SignedInRequest, circle: Circle) -> HttpResponse:
    if table := request.POST.get("table"):
        game = games.take_seat(circle, request.user, slugify(table))
    elif kind := GAMES.get(request.POST.get("game", "")):
        limits.TABLES.spend(request.user.pk)
        game = games.play_next(circle, request.user, kind)
    else:
        raise Http404
    end_holiday_to_play(request, request.user)
    return redirect(game)


@page_with_form
@for_members
def usual_game(request: SignedInRequest, circle: Circle) -> HttpResponse:
    kind = GAMES.get(request.GET.get("game", ""), circle.kind)
    form = UsualGameForm(posted(request), circle, kind, request.user)
    if request.htmx:
        return render(request, "tables/estimate.html", {"form": form})
    if form.is_valid():
        form.save_as_usual()
        messages.success(request, _("Saved."))
        return redirect(circle)
    return render(request, "circles/usual_game.html", {"circle": circle, "form": form})
