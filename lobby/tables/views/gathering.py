"""Setting up a table, and what is posted from it before the game starts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.http import SignedInRequest, page_with_form, posted
from lobby.games import actions, push
from lobby.games.registry import GAMES
from lobby.games.views.access import Visit
from lobby.games.views.page import go_to, table_action
from lobby.games.views.play import valid

from .. import gathering, invitations
from ..forms import InviteForm, StartForm, TableForm


@login_required
@page_with_form
def create(request: SignedInRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    form = TableForm(posted(request), GAMES[game])
    if form.is_valid():
        return redirect(form.save(request.user))
    return render(request, "tables/create.html", {"form": form, "kind": GAMES[game]})


@table_action
def start(request: SignedInRequest, visit: Visit) -> None:
    visit.do(gathering.start, valid(StartForm(request.POST)).cleaned_data["first"])


@table_action
def cancel(request: SignedInRequest, visit: Visit) -> None:
    visit.do(gathering.cancel)


@table_action
def leave(request: SignedInRequest, visit: Visit) -> HttpResponse:
    visit.do(actions.leave)
    push.recheck(visit.game.pk, visit.user.pk)
    return go_to(request, "/")


@table_action
def invite(request: SignedInRequest, visit: Visit) -> HttpResponse:
    addresses = valid(InviteForm(request.POST)).cleaned_data["addresses"]
    visit.do(invitations.invite, addresses)
    messages.success(request, _("Invited: %(addresses)s.") % {"addresses": ", ".join(addresses)})
    return go_to(request, visit.game.get_absolute_url())
