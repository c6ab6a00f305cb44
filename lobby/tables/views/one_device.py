"""Setting up a game on one device, and erasing it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import guests, limits
from accounts.fields import known_zone
from accounts.http.requests import Request, SignedInRequest, page_with_form, posted
from accounts.models import SiteRules
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks.memberships import erase_whole
from lobby.games.models import Game
from lobby.games.registry import GAMES
from lobby.games.views.access import Visit
from lobby.games.views.page import go_to, table_action

from ..one_device import OneDeviceForm
from ..practice import UNNAMED


@never_cache
@page_with_form
def set_up(request: Request, game: str) -> HttpResponse:
    if not ((kind := GAMES.get(game)) and kind.one_device):
        raise Http404
    user = request.user if request.user.is_authenticated else None
    if not (user or SiteRules.current().guests):
        return redirect_to_login(request.path)
    form = OneDeviceForm(posted(request), kind, user)
    if form.is_valid():
        try:
            zone = known_zone(request.POST.get("time_zone", ""))
            user = user or guests.sign_in_as_new_guest(request, str(UNNAMED), zone)
            limits.TABLES.spend(user.pk)
            return redirect(form.save(user))
        except ValidationError as refusal:
            form.add_error(None, refusal)
    return render(request, "tables/one_device.html", {"form": form, "kind": kind})


@table_action
def erase(request: SignedInRequest, visit: Visit) -> HttpResponse:
    if not visit.game.one_device:
        raise IllegalMove("unknown_move")
    erase_whole(Game.objects.filter(pk=visit.game.pk))
    messages.success(request, _("The game is erased."))
    return go_to(request, "/")
