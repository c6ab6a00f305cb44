"""The page that a link from a chat leads to, and the answer to someone who asks there."""

import re
from functools import partial

from django.http import HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http.requests import Request, SignedInRequest, page_with_form
from accounts.models import Claim
from accounts.signin import claims
from lobby.games.board.claims import place_of
from lobby.games.forms.submitted import valid
from lobby.games.models import Game
from lobby.games.table import table_at
from lobby.games.transaction.submit import submit
from lobby.games.views.access import Visit
from lobby.games.views.page import go_to, table_action

from ..actions import lost_seats
from ..forms import ClaimAnswerForm


@never_cache
@page_with_form
def way_back(request: Request, slug: str, token: str = "") -> HttpResponse:
    """The token only lets a preview show the table's name. Without it, every slug looks alike."""
    table, path = table_at(slug), reverse("table", args=[slug])
    if table and table.viewer(request.user.pk):
        return go_to(request, path)
    game = table.game if table and not table.game.practice else None

    def announce(claim: Claim) -> None:
        if game:
            submit(game.pk, partial(lost_seats.note_claim, claim=claim))

    preview = game.preview if game and constant_time_compare(token, game.chat_token) else {}
    return claims.page_for(request, claims.Place(place_of(slug[:40]), path, preview, announce))


@never_cache
@require_safe
def from_invitation(request: Request, token: str) -> HttpResponse:
    game = Game.objects.filter(invitation=token).first()
    return go_to(request, game.chat_path if game else reverse("invitation", args=[token]))


def way_back_to(path: str) -> str | None:
    found = re.match(r"/t/([a-z0-9]+)/", path)
    return reverse("way_back", args=[found[1]]) if found else None


@table_action
def answer(request: SignedInRequest, visit: Visit) -> None:
    fields = valid(ClaimAnswerForm(request.POST)).cleaned_data
    visit.do(lost_seats.answer, fields["claim"], fields["seat"])
