"""Connecting a table to its group's chat app."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.http.requests import SignedInRequest, page_with_form
from lobby.games.notifications import channels
from lobby.games.views.access import Visit, at_table
from lobby.notices.chat_apps.views import Place, page_for
from lobby.notices.models import Webhook


@page_with_form
@at_table
def page(request: SignedInRequest, visit: Visit) -> HttpResponse:
    game, purpose = visit.game, Webhook.Purpose.TABLE
    if not visit.viewer.is_host or game.practice:
        return redirect(game)

    attach = partial(channels.connect, visit.table)
    own = game.webhooks.filter(purpose=purpose)
    place = Place(purpose, game.title, game.get_absolute_url(), own, attach, game.language_code)
    return page_for(request, place)
