"""The tables that anyone can join, and Find me a game."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.holidays import end_holiday_to_play
from accounts.http.requests import Request
from accounts.languages import spoken_languages
from accounts.models import SiteRules
from lobby.engine.values import Pace
from lobby.games.forms.submitted import valid
from lobby.games.models import Seat
from lobby.games.models.game import PACES
from lobby.games.registry import GAMES
from lobby.notices import reach

from ..strangers import listing, matching
from .lists import PAGE_SIZE


class WishForm(forms.Form):
    """What kind of table someone wants. To filter the list, each may be left open."""

    game = forms.ChoiceField(label=_("Game"), choices=lambda: [(k, GAMES[k].name) for k in GAMES])
    pace = forms.ChoiceField(label=_("Pace"), choices=PACES)
    language = forms.ChoiceField(label=_("Language"), choices=spoken_languages)


class FilterForm(WishForm):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data, auto_id="filter_%s")
        fields: Any = self.fields
        for field in fields.values():
            field.choices, field.required = [("", _("Any")), *field.choices], False

    def wanted(self) -> dict[str, str]:
        self.is_valid()
        columns = {"game": "kind_slug"}
        return {
            columns.get(name, name): value for name, value in self.cleaned_data.items() if value
        }


@require_safe
def open_tables(request: Request) -> HttpResponse:
    rules = SiteRules.current()
    if not rules.public_list:
        raise Http404
    # A listed table's page holds its invitation, which would let anyone sign up.
    if not rules.open_signup and (not request.user.is_authenticated or request.user.is_guest):
        return redirect_to_login(request.path)
    filters = FilterForm(request.GET)
    players = Seat.objects.filter(removed=False, asking=False).exclude(presence="gone")
    listed = listing.open_to(request.user.pk).filter(**filters.wanted()).order_by("-created_at")
    listed = listed.select_related("host").prefetch_related(
        Prefetch("seats", players.select_related("user"), to_attr="players")
    )
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    wish = {"language": get_language() or settings.LANGUAGE_CODE, "pace": Pace.CORRESPONDENCE.value}
    context = {"page": page, "games": page.object_list, "filters": filters}
    return render(request, "tables/open.html", context | {"wish": WishForm(initial=wish)})


@require_POST
def find_game(request: Request) -> HttpResponse:
    user = request.user
    if not SiteRules.current().public_list:
        raise Http404
    if not user.is_authenticated or user.is_guest:
        messages.info(request, _("To be told when your game starts, you need an account."))
        return redirect_to_login(reverse("open_tables"), "account_signup")
    try:
        wish = valid(WishForm(request.POST)).cleaned_data
        game = matching.find_game(user, GAMES[wish["game"]], Pace(wish["pace"]), wish["language"])
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect("open_tables")
    end_holiday_to_play(request, user)
    if game.is_open and reach.is_reachable(user):
        messages.success(request, _("You have a seat. We will tell you when the game starts."))
    return redirect(game)
