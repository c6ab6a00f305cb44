"""The page on which the host goes on without a player."""

from http import HTTPStatus
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.http.requests import SignedInRequest, page_with_form
from lobby.engine.events import Away
from lobby.engine.values import IllegalMove

from ..actions import host_clock
from ..actions.from_forms import refusal_notice
from ..consequences import Confirmation
from .access import Visit, at_table
from .host import posted_seat


class Candidate(NamedTuple):
    """A player whom the host could go on without."""

    seat_id: int
    name: str
    awaited: bool
    confirmation: Confirmation


def candidates(visit: Visit) -> list[Candidate]:
    """The players whom the host can go on without, those known to be awaited first."""
    table = visit.table
    awaited, names = table.view(None).outlook.awaited, table.names
    found = [
        Candidate(seat.pk, names[n], n in awaited, Confirmation.of(table, Away(n, by_host=True)))
        for n, seat in enumerate(table.seats)
        if n in table.state.roster.present and not seat.is_bot and n != visit.viewer.number
    ]
    return sorted(found, key=lambda candidate: not candidate.awaited)


@page_with_form
@at_table
def go_on_without(request: SignedInRequest, visit: Visit) -> HttpResponse:
    refusal, status = "", HTTPStatus.OK
    if request.method == "POST":
        try:
            foreseen = request.POST.get("foreseen", "")
            visit.do(host_clock.go_on_without, posted_seat(request), foreseen)
        except (IllegalMove, ValidationError) as error:
            if not visit.look_again():
                return redirect("/")
            notice, status = refusal_notice(error, visit.table, request.POST)
            refusal = notice["refusal"]
        else:
            return redirect(visit.game)

    may_choose = visit.viewer.is_host and visit.game.is_running and visit.game.is_live
    if not may_choose and not refusal:
        return redirect(visit.game)
    context = {
        "game": visit.game,
        "refusal": refusal,
        "may_choose": may_choose,
        "candidates": candidates(visit) if may_choose else [],
    }
    return render(request, "games/options/go_on_without.html", context, status=status)
