"""What players post while they play."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.holidays import set_holiday
from accounts.http.requests import SignedInRequest, keeps_own_keys, page_with_form

from ..actions import from_forms, one_device, player, responses
from ..forms.drafts import DraftForm
from ..forms.host import HolderForm
from ..forms.responses import TitleForm
from ..forms.submitted import first_error, valid
from ..stories import drafts
from .access import Visit, at_table
from .page import table_action


@keeps_own_keys
@table_action
def move(request: SignedInRequest, visit: Visit) -> None:
    visit.do(from_forms.move, request.POST)


@keeps_own_keys
@table_action
def say(request: SignedInRequest, visit: Visit) -> None:
    visit.do(from_forms.say, request.POST)


@keeps_own_keys
@table_action
def react(request: SignedInRequest, visit: Visit) -> None:
    visit.do(from_forms.react, request.POST)


@keeps_own_keys
@table_action
def hand_device(request: SignedInRequest, visit: Visit) -> None:
    number = valid(HolderForm(request.POST)).cleaned_data["seat"]
    visit.do(one_device.hand_to, number, request.POST.get("key", ""))


@table_action
def give_title(request: SignedInRequest, visit: Visit) -> None:
    fields = valid(TitleForm(request.POST)).cleaned_data
    visit.do(responses.give_title, fields["story"], fields["title"])


@table_action
def away(request: SignedInRequest, visit: Visit) -> None:
    visit.do(player.go_away, request.POST.get("foreseen", ""))


@table_action
def back(request: SignedInRequest, visit: Visit) -> None:
    visit.do(player.come_back)
    if visit.user.holiday_ends_at:
        set_holiday(visit.user, None)
        visit.look_again()


@table_action
def resign(request: SignedInRequest, visit: Visit) -> None:
    visit.do(player.resign, request.POST.get("foreseen", ""))


@table_action
def mute(request: SignedInRequest, visit: Visit) -> None:
    visit.do(player.mute, request.POST.get("muted") == "yes")


@table_action
def leave_it_to_a_bot(request: SignedInRequest, visit: Visit) -> None:
    visit.do(player.leave_it_to_a_bot)


@page_with_form
@at_table
def draft(request: SignedInRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        saved = drafts.current(visit.table, visit.viewer)
        return JsonResponse(drafts.as_fields(saved) if saved else {})
    form = DraftForm(request.POST)
    if not form.is_valid():
        return HttpResponse(first_error(form), "text/plain", status=422)
    return HttpResponse(
        status=204 if drafts.save(visit.table, visit.viewer, **form.cleaned_data) else 409
    )


@require_safe
@at_table
def suggest(request: SignedInRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    typed = request.GET.get("name", "")[:100]
    cards = (
        table.kind.suggest(table.cards, typed) if table.kind.suggests(table.game.options) else ()
    )
    return render(request, "games/suggestions.html", {"cards": cards})
