"""The page that an invitation or a code leads to."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import guests, hooks, limits
from accounts.holidays import end_holiday_to_play
from accounts.http.requests import Request, page_with_form, posted, status_of
from accounts.models import User
from accounts.signin import addresses
from accounts.signin.adapter import note_invited, remember_destination
from lobby.engine.values import IllegalMove
from lobby.games.models import Game, Seat
from lobby.games.table import Table
from lobby.games.transaction.submit import submit
from lobby.games.views.page import go_to
from lobby.games.wording import refusal_in_words

from .. import codes, newcomers
from ..actions import gathering
from ..forms import GuestForm, ReachForm
from ..practice import UNNAMED


@require_safe
@never_cache
def by_code(request: Request) -> HttpResponse:
    typed, address = request.GET.get("code", ""), limits.address_of(request)
    if not typed:
        return render(request, "tables/code.html")
    try:
        limits.WRONG_CODES.check(address)  # or guessing could go on until a code was right
        if path := codes.path_for(typed):
            return redirect(path)
        limits.WRONG_CODES.spend(address)
        raise ValidationError(
            _("No table has that code. Its game may be over, or the host may have locked it.")
        )
    except ValidationError as refusal:
        context = {"refusal": refusal.messages[0], "typed": typed[:20]}
        return render(request, "tables/code.html", context, status=status_of(refusal))


@page_with_form
@never_cache
def invitation(request: Request, token: str) -> HttpResponse:
    game = Game.objects.filter(invitation=token, practice=False).first()
    table, user = Table(game) if game else None, request.user
    if table and (viewer := table.viewer(user.pk)) and viewer.seat:
        return go_to(request, table.game.get_absolute_url())
    has_account = user.is_authenticated and not user.is_guest
    seat = table.seat_of(user.pk) if table else None
    if table and not has_account and not request.htmx and not table.game.is_cancelled:
        remember_destination(request)
    if not table or not takes_visitors(table.game, seat):
        if request.htmx:
            return HttpResponseClientRefresh()
        closed = {"game": game, "seat": seat, "preview": game and game.preview}
        return render(request, "tables/closed.html", closed, status=HTTPStatus.NOT_FOUND)
    if request.htmx and request.GET.get("shown", standing(table, seat)) != standing(table, seat):
        return HttpResponseClientRefresh()
    if not has_account and not request.htmx:
        note_invited(request)

    form = form_for(request)
    context: dict[str, Any] = {"form": form, "seat": seat, "has_account": has_account}
    context |= {"is_full": table.free_seats < 1, "asks_how_to_reach": not table.game.is_live}
    context |= {"standing": standing(table, seat), "preview": table.game.preview}
    context["has_open_seat"] = table.game.open_seats > 0
    if table.game.is_open and not (seat and seat.removed):  # an outsider learns no more
        context |= {"game": table.game, "names": table.names}
    status = HTTPStatus.OK
    try:
        if form.is_valid():
            if not is_repeat(form, table):
                gathering.check_takes_newcomers(table)  # before a guest is made for nothing
                if question := ask_who_it_is(request, form, table):
                    return question
            player = player_from(request, form)
            joined = submit(table.game.pk, partial(gathering.join, user=player))
            end_holiday_to_play(request, player)
            return redirect(table.game if joined.viewer(player.pk) else request.path)
    except IllegalMove as refusal:
        context["refusal"], status = refusal_in_words(refusal, table.kind, ()), HTTPStatus.CONFLICT
    except ValidationError as refusal:
        context["refusal"], status = refusal.messages[0], status_of(refusal)
    return render(request, "tables/invitation.html", context, status=status)


def takes_visitors(game: Game, seat: Seat | None) -> bool:
    return (game.is_open or game.is_running) and (seat is not None or not game.locked)


def standing(table: Table, seat: Seat | None) -> str:
    """What the page has told its visitor. It loads again when that is no longer so."""
    if seat:
        return "declined" if seat.removed else "asking"
    return "full" if table.free_seats < 1 else "free"


def ask_who_it_is(
    request: Request, form: GuestForm | ReachForm, table: Table
) -> HttpResponse | None:
    return ask_among(request, form, newcomers.users_at(table))


def ask_among(
    request: Request, form: GuestForm | ReachForm, others: list[User]
) -> HttpResponse | None:
    """The page that asks, if a guest could be mistaken for another or take a second seat."""
    if not isinstance(form, GuestForm) or form.cleaned_data["who"]:
        return None
    user, name = request.user, form.cleaned_data["name"]
    context: dict[str, Any] = {"form": form, "name": name}
    if user.is_authenticated and newcomers.may_be_someone_else(user, name):
        context["link"] = guests.return_link(user)
        return render(request, "tables/someone_else.html", context)
    if newcomers.may_be_among(others, name, form.cleaned_data["email"]):
        context["who"] = "same" if user.is_authenticated else "other"
        return render(request, "tables/seated_already.html", context)
    return None


def is_repeat(form: GuestForm | ReachForm, table: Table) -> bool:
    """Whether this form has been sent before. Its first tap may have taken the last seat."""
    guest = guests.with_key(form.return_key()) if isinstance(form, GuestForm) else None
    return bool(guest and table.seat_of(guest.pk))


def form_for(request: Request) -> GuestForm | ReachForm:
    user = request.user
    if user.is_authenticated and not user.is_guest:
        return ReachForm(posted(request), initial={"mail_mode": user.mail_mode})
    name = user.name if user.is_authenticated and user.name != str(UNNAMED) else ""
    return GuestForm(posted(request), initial={"name": name})


def player_from(
    request: Request, form: GuestForm | ReachForm, limit: limits.Limit | None = None
) -> User:
    user, fields = request.user, form.cleaned_data
    if isinstance(form, GuestForm):
        guests.check_welcome()
    if email := fields.get("email", "") if settings.HAS_SMTP else "":
        limits.ADDRESS_MAILS.spend(email)
    if not user.is_authenticated or fields.get("who") == "other":
        assert isinstance(form, GuestForm)
        user = guests.sign_in_as_new_guest(
            request, fields["name"], fields["time_zone"], form.return_key(), limit
        )
    changes = {name: fields[name] for name in ("name", "mail_mode") if fields.get(name)}
    if any(getattr(user, name) != value for name, value in changes.items()):
        for name, value in changes.items():
            setattr(user, name, value)
        user.save(update_fields=list(changes))
        hooks.preferences_changed(user)
    if email:
        addresses.ask_for(request, user, email)
        messages.info(request, _("Open the link that we have mailed you, to get turn mail."))
    return user
