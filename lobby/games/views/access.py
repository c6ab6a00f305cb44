"""Decides who may open a table's pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.http.requests import SignedInRequest
from accounts.models import User

from ..models import Game
from ..table import Table, Viewer, table_at
from ..transaction.submit import submit


@dataclass
class Visit:
    """One request's table, and the user who is looking at it."""

    table: Table
    viewer: Viewer
    user: User

    @property
    def game(self) -> Game:
        return self.table.game

    def do(self, action: Callable[..., object], *args: Any) -> None:
        """Submit an action in this user's name."""
        self.table = submit(self.game.pk, lambda table: action(table, self.user, *args))

    def look_again(self) -> bool:
        """Read the table afresh. False if this user may no longer see it."""
        found = visit_to(self.game.slug, self.user)
        if found:
            self.table, self.viewer = found.table, found.viewer
        return bool(found)


def visit_to(slug: str, user: User) -> Visit | None:
    table = table_at(slug)
    viewer = table and table.viewer(user.pk)
    return Visit(table, viewer, user) if table and viewer else None


def no_seat(request: SignedInRequest, slug: str) -> HttpResponse:
    """Tells someone who may not see a table what has happened, and the way on."""
    seat = request.user.seats.filter(game__slug=slug).select_related("game").first()
    if seat and seat.asking and request.method != "POST":
        return redirect("invitation", seat.game.invitation)
    context = {"seat": seat, "destination": reverse("table", args=[slug])}
    return render(request, "games/table/no_seat.html", context, status=HTTPStatus.NOT_FOUND)


def at_table(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Decorate a view of a table. Outsiders get the same answer whether or not it exists."""

    @never_cache
    @wraps(view)
    def checked(request: SignedInRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            wanted_page = request.method != "POST" and not request.htmx
            login = redirect_to_login(
                request.path if wanted_page else reverse("table", args=[slug])
            )
            return HttpResponseClientRedirect(login.url) if request.htmx else login
        if visit := visit_to(slug, request.user):
            return view(request, visit, **kwargs)
        if request.htmx:
            return HttpResponseClientRefresh()
        return no_seat(request, slug)

    return checked
