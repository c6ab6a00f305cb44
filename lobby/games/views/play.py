"""What players post while they play."""

from typing import TypeVar

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import SignedInRequest, page_with_form
from lobby.engine.values import IllegalMove

from .. import actions, drafts
from ..forms import ChatForm, DraftForm, first_error, one_time_key
from .access import Visit, at_table
from .page import table_action

F = TypeVar("F", bound=BaseForm)


def valid(form: F) -> F:
    if not form.is_valid():
        raise ValidationError(first_error(form))
    return form


@table_action
def move(request: SignedInRequest, visit: Visit) -> None:
    table, number = visit.table, visit.viewer.number
    if number is None:
        raise IllegalMove("no_seat" if table.state else "not_started")
    form_class = table.kind.move_forms.get(request.POST.get("move", ""))
    if form_class is None:
        raise IllegalMove("unknown_move")
    form = valid(form_class(request.POST, table))
    visit.do(actions.play, form.move(), form.writing(), one_time_key(visit.user.pk, request.POST))


@table_action
def say(request: SignedInRequest, visit: Visit) -> None:
    message = valid(ChatForm(request.POST)).cleaned_data["message"]
    limits.CHAT.spend(visit.user.pk)
    visit.do(actions.say, message, one_time_key(visit.user.pk, request.POST))


@table_action
def away(request: SignedInRequest, visit: Visit) -> None:
    visit.do(actions.go_away)


@table_action
def back(request: SignedInRequest, visit: Visit) -> None:
    visit.do(actions.come_back)


@table_action
def resign(request: SignedInRequest, visit: Visit) -> None:
    visit.do(actions.resign)


@table_action
def mute(request: SignedInRequest, visit: Visit) -> None:
    visit.do(actions.mute, request.POST.get("muted") == "yes")


@table_action
def leave_it_to_a_bot(request: SignedInRequest, visit: Visit) -> None:
    visit.do(actions.leave_it_to_a_bot)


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
    cards = table.kind.suggest(table.cards, request.GET.get("name", "")[:100])
    return render(request, "games/suggestions.html", {"cards": cards})
