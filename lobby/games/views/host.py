"""The table's settings page, and what the host posts from it."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http.requests import SignedInRequest
from accounts.models import User
from lobby.engine.events import Away, Finish, Resign

from ..account_hooks import warnings
from ..actions import host_clock, host_seats
from ..board.seats import Player
from ..consequences import Confirmation
from ..deadlines.timers import LAST_TURN
from ..forms.host import CallForm, EndingTimeForm, PaceForm, RenameForm, SeatForm
from ..forms.submitted import one_time_key, valid
from ..transaction.locked_table import LockedTable
from .access import Visit, at_table
from .context import summary_context
from .page import table_action


@require_safe
@at_table
def options(request: SignedInRequest, visit: Visit) -> HttpResponse:
    context = summary_context(visit.table, visit.viewer)
    context["pace_form"] = PaceForm(
        initial=PaceForm.initial_for(visit.game.pace, visit.game.period)
    )
    context["call_form"] = CallForm(initial={"call_url": visit.game.call_url})
    context |= confirmations(visit, context["players"])
    timer = visit.table.timers.get(LAST_TURN)
    context["ending_form"] = EndingTimeForm(initial={"when": timer and timer.due_at})
    return render(request, "games/options/options.html", context)


def confirmations(visit: Visit, players: Sequence[Player]) -> dict[str, Any]:
    """What each button that asks for confirmation would do."""
    table, game, me = visit.table, visit.game, visit.viewer.number
    found: dict[str, Any] = {"is_real_host": visit.user.pk == game.host_id}
    if me is not None:
        found["going_away"] = Confirmation.of(table, Away(me))
        found["resigning"] = Confirmation.of(table, Resign(me))
    if game.is_open:
        found["leaving"] = warnings.leaving(table, visit.user) if visit.viewer.is_host else []
    if visit.viewer.is_host:
        named = zip(table.seats, table.names, strict=True)
        if game.is_running and table.free_seats > game.open_seats:
            found["empty_seats"] = [(s, name) for s, name in named if s.is_gone and not s.replaced]
        found["finishing"] = Confirmation.of(table, Finish())
        found["others"] = [
            (player, Confirmation.of(table, Resign(player.number)))
            for player, seat in zip(players, table.seats, strict=True)
            if not ((player.is_me and not seat.on_device) or player.is_host or seat.removed)
        ]
    return found


def posted_seat(request: SignedInRequest) -> int:
    return int(valid(SeatForm(request.POST)).cleaned_data["seat"])


@table_action
def pause(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_clock.pause)


@table_action
def resume(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_clock.resume)


@table_action
def extend(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_clock.extend, one_time_key(visit.user.pk, request.POST))


@table_action
def change_pace(request: SignedInRequest, visit: Visit) -> None:
    form = valid(PaceForm(request.POST))
    visit.do(host_clock.change_pace, form.cleaned_data["pace"], form.period())


@table_action
def hand_on(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_seats.hand_on, posted_seat(request))


@table_action
def remove(request: SignedInRequest, visit: Visit) -> None:
    had_screen = visit.game.screen_link
    visit.do(host_seats.remove, posted_seat(request), request.POST.get("foreseen", ""))
    if had_screen and not visit.game.screen_link:
        words = _("The screen link has ended, in case they had it. Make a new one in Options.")
        messages.info(request, words)


@table_action
def rename(request: SignedInRequest, visit: Visit) -> None:
    fields = valid(RenameForm(request.POST)).cleaned_data
    visit.do(host_seats.rename, fields["seat"], fields["name"])


@table_action
def move_on(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_clock.move_on, request.POST.get("step", ""), request.POST.get("telling", ""))


@table_action
def last_turn(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_clock.call_last_turn)


@table_action
def ending_time(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_clock.set_ending_time, valid(EndingTimeForm(request.POST)).cleaned_data["when"])


@table_action
def finish(request: SignedInRequest, visit: Visit) -> None:
    def finish_as_foreseen(table: LockedTable, host: User) -> None:
        host_seats.prepare_to_finish(table, host, request.POST.get("foreseen", ""))
        if not table.new_moves:
            host_clock.finish(table, host)

    visit.do(finish_as_foreseen)


@table_action
def call(request: SignedInRequest, visit: Visit) -> None:
    visit.do(host_seats.set_call, valid(CallForm(request.POST)).cleaned_data["call_url"])


@table_action
def screen(request: SignedInRequest, visit: Visit) -> HttpResponse:
    visit.do(host_seats.set_screen, request.POST.get("open") == "yes")
    return redirect(f"{visit.game.get_absolute_url()}options/#screen")


@table_action
def open_screen(request: SignedInRequest, visit: Visit) -> HttpResponse:
    visit.do(host_seats.ensure_screen)
    return redirect(visit.game.screen_path)
