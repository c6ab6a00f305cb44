"""The page on which an event's people wait for a table, and look back at their games."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseStopPolling

from accounts.http.requests import Request, SignedInRequest
from accounts.models import User
from lobby.games.forms.submitted import valid
from lobby.games.models import Text
from lobby.games.stories import access
from lobby.games.table import Table
from lobby.games.views.page import go_to

from .. import attendees, report
from ..forms import ConsentForm
from ..models import Event
from ..progress import phase_of
from . import host
from .access import for_attendees

# A larger crowd asks less often, so that its asking does not hold up those who are arriving.
SOONEST_POLL, POLLS_A_SECOND = 3, 20


@require_safe
@for_attendees
def page(request: SignedInRequest, event: Event) -> HttpResponse:
    user = request.user
    if user.pk == event.host_id:
        return host.overview(request, event)
    table = attendees.table_of(event, user)
    if table and "stay" not in request.GET:
        return go_to(request, table.get_absolute_url())
    context: dict[str, Any] = {"event": event, "table": table, "phase": phase_of(event)}
    context["seconds"] = max(SOONEST_POLL, event.attendees.count() // POLLS_A_SECOND)
    if event.sitting:
        context["games"] = event.games.filter(seats__user=user, seats__removed=False).defer("state")
    if request.htmx:
        return render(request, "events/waiting_now.html", context)
    context |= {"stories": true_stories_of(event, user), "agreed": report.consented(event)}
    return render(request, "events/waiting.html", context)


@require_safe
@never_cache
def my_table(request: Request, slug: str) -> HttpResponse:
    """A finished table's page asks this, and is sent on once its player has a new one."""
    user = request.user
    if not (
        user.is_authenticated and (event := attendees.events_of(user).filter(slug=slug).first())
    ):
        return HttpResponseStopPolling()
    if table := attendees.table_of(event, user):
        return go_to(request, table.get_absolute_url())
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def true_stories_of(event: Event, user: User) -> list[Text]:
    """Those that have been played, and that their teller could put in the book."""
    if not event.kind.true_stories:
        return []
    games = event.games.filter(seats__user=user)
    played = {pk for game in games for pk in access.revealed(Table(game))}
    own = Text.objects.filter(pk__in=played, seat__user=user, erased=False, hidden=False)
    return list(own.order_by("pk"))


@require_POST
@for_attendees
def consent(request: SignedInRequest, event: Event) -> HttpResponse:
    fields = valid(ConsentForm(request.POST)).cleaned_data
    if fields["story"] not in [text.pk for text in true_stories_of(event, request.user)]:
        raise Http404
    if fields["do"] == "give":
        event.consents.get_or_create(text_id=fields["story"])
    else:
        event.consents.filter(text=fields["story"]).delete()
    return redirect(reverse("event", args=[event.slug], query={"stay": ""}, fragment="stories"))


@require_POST
@for_attendees
def leave(request: SignedInRequest, event: Event) -> HttpResponse:
    attendees.leave(event, request.user)
    return redirect("home")
