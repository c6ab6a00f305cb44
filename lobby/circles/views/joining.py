"""A circle's invitation, and the way back for a member whose browser does not know them."""

import re
from http import HTTPStatus

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.http.requests import Request, SignedInRequest, page_with_form, posted
from accounts.models import Claim
from accounts.signin import claims
from accounts.signin.adapter import note_invited, remember_destination
from lobby.games.forms.submitted import valid
from lobby.games.views.page import go_to
from lobby.tables.actions.lost_seats import let_back_in
from lobby.tables.forms import GuestForm
from lobby.tables.views.joining import player_from

from .. import members, notices
from ..models import Circle
from .access import for_members


def is_member(request: Request, circle: Circle | None) -> bool:
    return bool(circle and circle.present.filter(user=request.user.pk or 0).exists())


@never_cache
@page_with_form
def invitation(request: Request, token: str) -> HttpResponse:
    if not (circle := Circle.objects.filter(invitation=token).first()):
        return render(request, "circles/link_ended.html", status=HTTPStatus.NOT_FOUND)
    if is_member(request, circle):
        return redirect(circle)
    user, form = request.user, GuestForm(posted(request))
    if not user.is_authenticated or user.is_guest:
        remember_destination(request)
        note_invited(request)
    context = {"circle": circle, "form": form, "preview": circle.preview}
    try:
        if request.method == "POST" and (user.is_authenticated or form.is_valid()):
            members.check_has_room(circle)  # before a guest is made for nothing
            members.join(circle, user if user.is_authenticated else player_from(request, form))
            return redirect(circle)
    except ValidationError as refusal:
        return render(
            request, "circles/invitation.html", context | {"refusal": refusal.messages[0]}
        )
    return render(request, "circles/invitation.html", context)


@never_cache
@page_with_form
def way_back(request: Request, slug: str, token: str = "") -> HttpResponse:
    circle, path = Circle.objects.filter(slug=slug).first(), reverse("circle", args=[slug])
    if is_member(request, circle):
        return go_to(request, path)

    def announce(claim: Claim) -> None:
        if circle:
            notices.tell_of_claim(circle, claim)

    preview = (
        circle.preview
        if circle and constant_time_compare(token, notices.chat_token(circle))
        else {}
    )
    return claims.page_for(
        request, claims.Place(notices.place_of(slug[:40]), path, preview, announce)
    )


def way_back_to(path: str) -> str | None:
    found = re.match(r"/circles/([a-z0-9]{12})/", path)
    return reverse("circle_way_back", args=[found[1]]) if found else None


@require_POST
@for_members
def answer_claim(request: SignedInRequest, circle: Circle) -> HttpResponse:
    fields = valid(claims.ClaimAnswerForm(request.POST)).cleaned_data
    with members.locked(circle):
        claim = claims.waiting_at(notices.place_of(circle.slug)).filter(pk=fields["claim"]).first()
        guests = {g.pk: g for g in notices.guests_for(circle, request.user, claim)} if claim else {}
        if not (claim and guests) or (fields["guest"] and fields["guest"] not in guests):
            raise ValidationError(_("That request has been answered, or has run out."))
        claim.approved = bool(fields["guest"])
        if claim.approved:
            claim.guest = let_back_in(claim, guests[fields["guest"]], request.user, circle.games)
        claim.save()
    return redirect(circle)
