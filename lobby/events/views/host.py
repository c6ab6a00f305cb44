"""The host's live page, and what is posted from it."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.http.requests import SignedInRequest, page_with_form
from accounts.signin.claims import ClaimAnswerForm
from lobby.games.forms.submitted import valid

from .. import attendees, dealing, forms, hosting, lost_seats, progress
from ..models import Event
from .access import for_the_host, reload_unless_at


def live_context(event: Event) -> dict[str, Any]:
    """For the host's page and the shared screen."""
    phase = progress.phase_of(event)
    return {
        "event": event,
        "phase": phase,
        "standing": f"{phase}-{event.sitting}-{event.code}",
        "people": attendees.named(event),
        "tables": progress.of_latest_sitting(event),
    }


def overview(request: SignedInRequest, event: Event) -> HttpResponse:
    context = live_context(event)
    context["claims"] = lost_seats.waiting(event)
    context["unseated"] = dealing.unseated(event) if context["phase"] == "playing" else []
    context["paused"] = set(event.running.values_list("paused", flat=True))
    stale = reload_unless_at(request, context["standing"])
    return stale or render(request, "events/overview.html", context)


@require_POST
@for_the_host
def start(request: SignedInRequest, event: Event) -> HttpResponse:
    try:
        dealing.start(event, valid(forms.StartForm(request.POST)).cleaned_data["sitting"])
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        if event.present.exclude(planned_table=None).exists():
            return redirect("event_people", event.slug)
    return redirect(event)


@require_POST
@for_the_host
def steer(request: SignedInRequest, event: Event) -> HttpResponse:
    do = valid(forms.SteerForm(request.POST)).cleaned_data["do"]
    move_on = partial(hosting.move_on, stages=request.POST.getlist("stage"))
    count = hosting.at_every_table(event, hosting.FOR_ALL.get(do, move_on))
    messages.info(request, ngettext("Done at %d table.", "Done at %d tables.", count) % count)
    return redirect(event)


@require_POST
@for_the_host
def message(request: SignedInRequest, event: Event) -> HttpResponse:
    hosting.tell_everyone(event, valid(forms.MessageForm(request.POST)).cleaned_data["message"])
    messages.success(request, _("Your message is on everyone’s screen."))
    return redirect(event)


@page_with_form
@for_the_host
def people(request: SignedInRequest, event: Event) -> HttpResponse:
    """Everyone, at their planned tables if there is a plan, to be moved or removed."""
    if request.method == "POST":
        try:
            arrange(event, valid(forms.PeopleForm(request.POST, event)).cleaned_data)
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
        return redirect(request.path)
    named = attendees.named(event)
    numbers = sorted({person.planned_table or 0 for person, _name in named})
    groups = [(n, [p for p in named if (p[0].planned_table or 0) == n]) for n in numbers]
    context = {"event": event, "groups": groups, "is_playing": event.running.exists()}
    context["numbers"] = range(1, max(numbers) + 2) if any(numbers) else ()
    return render(request, "events/people.html", context)


def arrange(event: Event, fields: dict[str, Any]) -> None:
    if fields["do"] == "remove":
        attendees.remove(event, list(fields["people"]))
    elif fields["do"] == "move":
        dealing.move(event, list(fields["people"]), fields["table"])
    else:
        dealing.make_plan(event, afresh=fields["do"] == "shuffle")


@require_POST
@for_the_host
def answer_claim(request: SignedInRequest, event: Event) -> HttpResponse:
    fields = valid(ClaimAnswerForm(request.POST)).cleaned_data
    lost_seats.answer(event, fields["claim"], fields["guest"])
    return redirect(event)
