"""Setting up a table, and what is posted from it before the game starts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests, limits
from accounts.fields import known_zone
from accounts.holidays import end_holiday_to_play
from accounts.http.requests import Request, SignedInRequest, page_with_form, posted
from lobby.engine.values import IllegalMove
from lobby.games import wording
from lobby.games.actions import player
from lobby.games.forms.submitted import valid
from lobby.games.models import Game
from lobby.games.registry import GAMES
from lobby.games.sockets import broadcast
from lobby.games.views.access import Visit, at_table
from lobby.games.views.host import posted_seat
from lobby.games.views.page import go_to, table_action

from .. import practice
from ..actions import gathering, invitations, latecomers, rematch, replacements, return_links
from ..forms import DeckForm, FillSeatForm, InviteForm, ReplaceForm, StartForm
from ..setup import ChangeTableForm, TableForm, presets


@login_required
@page_with_form
def create(request: SignedInRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    if request.user.is_guest:
        messages.info(request, _("To host a table you need an account. You keep your seats."))
        return redirect_to_login(request.path, "account_signup")
    kind, chosen = GAMES[game], request.GET.get("preset", "evening")
    initial = presets(kind).get(chosen, (None, None))[1]
    form = TableForm(posted(request), kind, dict(initial or {}), request.user)
    form.preselect(request.GET.get("deck", ""))
    if request.htmx:  # the form has changed, and is not being sent yet
        return render(request, "tables/estimate.html", {"form": form})
    if form.is_valid():
        try:
            limits.TABLES.spend(request.user.pk)
            table = form.save(request.user)
            tell_notes(request, form)
            if not form.cleaned_data["only_hosting"]:
                end_holiday_to_play(request, request.user)
            return redirect(table)
        except limits.TooMany as refusal:
            form.add_error(None, refusal)
    context = {"form": form, "kind": kind, "presets": presets(kind), "chosen": chosen}
    return render(request, "tables/create.html", context)


def tell_notes(request: Request, form: TableForm) -> None:
    for note in filter(None, (form.seats_note, form.namesakes_note)):
        messages.info(request, note)


@require_POST
def start_practice(request: Request, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    try:
        user = request.user
        if not user.is_authenticated:
            zone = known_zone(request.POST.get("time_zone", ""))
            user = guests.sign_in_as_new_guest(request, str(practice.UNNAMED), zone)
        limits.TABLES.spend(user.pk)
        return redirect(practice.begin(GAMES[game], user))
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect("home")


@table_action
def start(request: SignedInRequest, visit: Visit) -> None:
    visit.do(gathering.start, valid(StartForm(request.POST)).cleaned_data["first"])


@table_action
def cancel(request: SignedInRequest, visit: Visit) -> None:
    visit.do(gathering.cancel)


@table_action
def leave(request: SignedInRequest, visit: Visit) -> HttpResponse:
    visit.do(player.leave)
    broadcast.recheck(visit.game.pk, visit.user.pk)
    return go_to(request, "/")


@table_action
def invite(request: SignedInRequest, visit: Visit) -> HttpResponse:
    addresses = valid(InviteForm(request.POST)).cleaned_data["addresses"]
    receipt = invitations.receipt(visit.game, addresses)
    visit.do(invitations.invite, addresses)
    messages.success(request, receipt)
    return go_to(request, visit.game.get_absolute_url())


@table_action
def add_bot(request: SignedInRequest, visit: Visit) -> None:
    visit.do(gathering.add_bot)


@table_action
def lock(request: SignedInRequest, visit: Visit) -> HttpResponse:
    visit.do(gathering.lock, request.POST.get("locked") == "yes")
    return go_to(request, f"{visit.game.get_absolute_url()}options/#newcomers")


@table_action
def admit(request: SignedInRequest, visit: Visit) -> None:
    visit.do(latecomers.admit, posted_seat(request))


@table_action
def replace(request: SignedInRequest, visit: Visit) -> None:
    fields = valid(ReplaceForm(request.POST)).cleaned_data
    visit.do(replacements.replace, fields["seat"], fields["latecomer"])


@table_action
def fill_seat(request: SignedInRequest, visit: Visit) -> None:
    fields = valid(FillSeatForm(request.POST)).cleaned_data
    visit.do(replacements.fill_seat, fields["seat"], fields["by"])


@table_action
def resign_for_a_bot(request: SignedInRequest, visit: Visit) -> None:
    visit.do(replacements.resign_for_a_bot)


@page_with_form
@at_table
def choose_deck(request: SignedInRequest, visit: Visit) -> HttpResponse:
    """The page on which the host changes the decks and options, until the start."""
    if not (visit.viewer.is_host and visit.game.is_open):
        return go_to(request, visit.game.get_absolute_url())
    form = ChangeTableForm(posted(request), visit.table, visit.user)
    if request.htmx:
        return render(request, "tables/estimate.html", {"form": form})
    if form.is_valid():
        decks = [form.cleaned_data["deck"], *form.cleaned_data["more_decks"]]
        try:
            visit.do(gathering.change_setup, decks, form.game_fields())
        except IllegalMove as refusal:
            form.add_error(None, wording.refusal_in_words(refusal, form.kind, visit.table.names))
        else:
            tell_notes(request, form)
            return redirect(visit.game)
    return render(request, "tables/deck.html", {"game": visit.game, "form": form})


@table_action
def change_deck(request: SignedInRequest, visit: Visit) -> None:
    chosen = valid(DeckForm(request.POST, visit.game)).cleaned_data
    visit.do(gathering.change_deck, chosen["deck"], *chosen["more_decks"])


@table_action
def new_return_link(request: SignedInRequest, visit: Visit) -> HttpResponse:
    seat_id = posted_seat(request)
    visit.do(return_links.issue, seat_id)
    guest = next(seat.user for seat in visit.table.seats if seat.pk == seat_id)
    assert guest is not None
    context = {"game": visit.game, "guest": guest, "link": guests.return_link(guest)}
    return render(request, "accounts/return_link.html", context)


@table_action
def play_again(request: SignedInRequest, visit: Visit) -> HttpResponse:
    if not rematch.standing(visit.game):
        limits.TABLES.spend(visit.user.pk)
    visit.do(rematch.arrange)
    new = Game.objects.get(pk=visit.game.rematch_id or 0)
    if not new.practice:
        end_holiday_to_play(request, visit.user)
    return go_to(request, new.get_absolute_url())
