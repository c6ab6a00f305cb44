"""My games, and the tables that I host."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F, Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.hooks import Hook
from accounts.http.requests import Request, SignedInRequest
from accounts.models import User
from lobby.games import my_tables
from lobby.games.account_hooks.memberships import UNFINISHED
from lobby.games.models import Game, Seat
from lobby.games.table import Table
from lobby.games.views.context import summary_context

PAGE_SIZE = 20

#: A user's circles and events: for each its `name`, `get_absolute_url` and a line of `news`.
groups_of: Hook[[User], Iterable[Any]] = Hook()


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "tables/front.html")
    players = Seat.objects.filter(removed=False, asking=False).select_related("user")
    seats = my_tables.seats_of(request.user).prefetch_related(
        Prefetch("game__seats", players, to_attr="players")
    )
    current = list(seats.filter(game__status__in=UNFINISHED))
    finished = seats.filter(game__status=Game.Status.FINISHED).order_by("-game__ended_at")
    hosted = request.user.hosted_games.filter(practice=False).defer("state")
    on_device = request.user.hosted_games.filter(one_device=True).order_by("-pk")
    context = {
        "waiting": [seat for seat in current if seat.wanted],
        "others": [seat for seat in current if not seat.wanted],
        "hosted": hosted.filter(status__in=UNFINISHED)
        .exclude(seats__user=request.user)
        .exclude(group_kind="event"),
        "on_device": on_device.defer("state").prefetch_related("seats")[:PAGE_SIZE],
        "asked": request.user.seats.filter(
            asking=True, removed=False, game__status=Game.Status.RUNNING
        ).select_related("game"),
        "hosts": hosted.exists(),
        "groups": [group for groups in groups_of(request.user) for group in groups],
        "finished": Paginator(finished, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "tables/home.html", context)


@login_required
@require_safe
@never_cache
def hosting(request: SignedInRequest) -> HttpResponse:
    """How all of a host's tables stand. Those that have not ended come first."""
    games = request.user.hosted_games.filter(practice=False).exclude(status=Game.Status.CANCELLED)
    games = games.order_by(F("ended_at").desc(nulls_first=True), "-pk")
    page = Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))
    boards = [
        summary_context(table, viewer)
        for table in map(Table, page)
        if (viewer := table.viewer(request.user.pk))
    ]
    return render(request, "tables/hosting.html", {"page": page, "boards": boards})
