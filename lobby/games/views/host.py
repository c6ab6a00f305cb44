"""The table's settings page, and what the host posts from it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.http import SignedInRequest

from .. import hosting
from ..board import Boards
from ..forms import PaceForm, SeatForm, one_time_key
from .access import Visit, at_table
from .page import table_action
from .play import valid


@require_safe
@at_table
def options(request: SignedInRequest, visit: Visit) -> HttpResponse:
    context = Boards(visit.table, [visit.viewer]).context(visit.viewer)
    context["pace_form"] = PaceForm(
        initial=PaceForm.initial_for(visit.game.pace, visit.game.period)
    )
    return render(request, "games/options.html", context)


def posted_seat(request: SignedInRequest) -> int:
    return int(valid(SeatForm(request.POST)).cleaned_data["seat"])


@table_action
def pause(request: SignedInRequest, visit: Visit) -> None:
    visit.do(hosting.pause)


@table_action
def resume(request: SignedInRequest, visit: Visit) -> None:
    visit.do(hosting.resume)


@table_action
def extend(request: SignedInRequest, visit: Visit) -> None:
    visit.do(hosting.extend, one_time_key(visit.user.pk, request.POST))


@table_action
def change_pace(request: SignedInRequest, visit: Visit) -> None:
    form = valid(PaceForm(request.POST))
    visit.do(hosting.change_pace, form.cleaned_data["pace"], form.period())


@table_action
def hand_on(request: SignedInRequest, visit: Visit) -> None:
    visit.do(hosting.hand_on, posted_seat(request))


@table_action
def remove(request: SignedInRequest, visit: Visit) -> None:
    visit.do(hosting.remove, posted_seat(request))
