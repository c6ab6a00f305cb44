"""The page that an invitation leads to."""

from functools import partial
from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import hooks
from accounts.adapter import remember_destination
from accounts.http import Request, page_with_form
from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games.models import Game
from lobby.games.table import Table
from lobby.games.views.page import go_to
from lobby.games.wording import refusal_in_words
from lobby.games.writing import submit

from .. import gathering
from ..forms import ReachForm


@page_with_form
@never_cache
def invitation(request: Request, token: str) -> HttpResponse:
    game = Game.objects.filter(invitation=token).first()
    table = Table(game) if game else None
    if table and (viewer := table.viewer(request.user.pk)) and viewer.seat:
        return go_to(request, table.game.get_absolute_url())
    if not request.user.is_authenticated and not request.htmx:
        remember_destination(request)
    if table is None or not table.game.is_open:
        return render(request, "tables/closed.html", status=HTTPStatus.NOT_FOUND)

    context = {
        "game": table.game,
        "names": table.names,
        "is_full": len(table.seats) >= table.game.max_seats,
    }
    if not request.user.is_authenticated:
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "tables/invitation.html", context)
    if request.method == "POST":
        try:
            submit(table.game.pk, partial(gathering.join, user=request.user))
        except IllegalMove as refusal:
            context["refusal"] = refusal_in_words(refusal, table.kind, table.names)
            return render(request, "tables/invitation.html", context, status=HTTPStatus.CONFLICT)
        note_how_to_reach(request.user, ReachForm(request.POST))
        return redirect(table.game)
    context["reach_form"] = ReachForm(initial={"mail_mode": request.user.mail_mode})
    return render(request, "tables/invitation.html", context)


def note_how_to_reach(user: User, form: ReachForm) -> None:
    if form.is_valid() and form.cleaned_data["mail_mode"] not in ("", user.mail_mode):
        user.mail_mode = form.cleaned_data["mail_mode"]
        user.save(update_fields=["mail_mode"])
        hooks.preferences_changed(user)
