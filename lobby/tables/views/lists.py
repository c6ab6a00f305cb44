"""My games, and the tables that anyone can join."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import Request
from lobby.games import overview
from lobby.games.models import Game

PAGE_SIZE = 20


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "tables/front.html")
    seats = overview.seats_of(request.user)
    current = list(seats.filter(game__status__in=[Game.Status.OPEN, Game.Status.RUNNING]))
    finished = seats.filter(game__status=Game.Status.FINISHED).order_by("-game__ended_at")
    context = {
        "waiting": [seat for seat in current if seat.wanted],
        "others": [seat for seat in current if not seat.wanted],
        "finished": Paginator(finished, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "tables/home.html", context)


@require_safe
def open_tables(request: Request) -> HttpResponse:
    listed = Game.objects.filter(status=Game.Status.OPEN, listed=True).order_by("-created_at")
    page = Paginator(listed.values_list("pk", flat=True), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    games = (
        Game.objects.filter(pk__in=list(page))
        .select_related("host")
        .annotate(taken=Count("seats", filter=Q(seats__removed=False)))
        .order_by("-created_at")
    )
    return render(request, "tables/open.html", {"page": page, "games": games})
