"""Creating an event, changing its settings, and erasing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http.requests import SignedInRequest, page_with_form, posted
from lobby.games.forms.submitted import valid
from lobby.games.registry import GAMES
from lobby.tables.codes import new_code

from .. import attendees, hosting
from ..forms import EventForm, ManageForm
from ..models import Event
from .access import for_the_host


@login_required
@page_with_form
def create(request: SignedInRequest) -> HttpResponse:
    if request.user.is_guest:
        messages.info(request, _("To host an event you need an account. You keep your seats."))
        return redirect_to_login(request.path, "account_signup")
    kind = GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))
    form = EventForm(posted(request), kind, request.user)
    if request.htmx:  # the form has changed, and is not being sent yet
        return render(request, "tables/estimate.html", {"form": form})
    if form.is_valid():
        try:
            limits.TABLES.spend(request.user.pk)
            with transaction.atomic():
                form.save_to(
                    event := Event(host=request.user, kind_slug=kind.slug, code=new_code())
                )
            return redirect(event)
        except limits.TooMany as refusal:
            form.add_error(None, refusal)
    return render(request, "events/new.html", {"form": form, "most": attendees.MOST_PEOPLE})


@page_with_form
@for_the_host
def change(request: SignedInRequest, event: Event) -> HttpResponse:
    form = EventForm(posted(request), event.kind, request.user, event)
    if request.htmx:
        return render(request, "tables/estimate.html", {"form": form})
    if form.is_valid():
        with attendees.locked(event):
            if event.table_size != form.cleaned_data["table_size"]:
                event.attendees.update(planned_table=None)
            form.save_to(event)
        hosting.follow_switches(event)
        return redirect(event)
    return render(request, "events/settings.html", {"event": event, "form": form})


@require_POST
@for_the_host
def manage(request: SignedInRequest, event: Event) -> HttpResponse:
    do = valid(ManageForm(request.POST)).cleaned_data["do"]
    if do == "erase":
        hosting.erase(event)
        messages.success(request, _("The event is erased, with all its games."))
        return redirect("home")
    if do == "new_screen_link":
        hosting.renew_screen_link(event)
    else:
        hosting.lock(event, do == "lock")
    return redirect(event)
