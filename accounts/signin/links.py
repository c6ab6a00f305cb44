"""Links that sign someone in: a guest's own, and the admin's for a site with no mail."""

from http import HTTPStatus

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from .. import guests, hooks
from ..http.requests import SignedInRequest, page_with_form
from ..models import User


class SignInTokens(PasswordResetTokenGenerator):
    """Makes sign-in tokens. Each covers the time of the last sign-in, and so works once."""

    key_salt = "admin-sign-in-link"


def sign_in_link(user: User) -> str:
    path = reverse("sign_in_by_link", args=[user.pk, SignInTokens().make_token(user)])
    return f"{settings.SITE_URL}{path}"


def offer_sign_in(request: HttpRequest, user: User) -> HttpResponse:
    """Show a button that signs in. A GET does not, since chat apps fetch links to preview them."""
    if request.user.is_authenticated and request.user.is_guest and not user.is_guest:
        vars(request).update(guest=request.user)  # their seats go with them to the account
    if request.method == "POST" and request.user != user:
        if guests.would_hold_two_seats(request, user):
            return redirect("home")
        get_adapter().login(request, user)
    if request.user != user:
        return render(request, "accounts/sign_in_by_link.html", {"owner": user})
    return redirect(next(filter(None, hooks.only_table(user)), "home"))


@never_cache
@page_with_form
def return_as_guest(request: HttpRequest, key: str) -> HttpResponse:
    if guest := guests.with_key(key):
        return offer_sign_in(request, guest)
    if User.objects.filter(return_key=key, email=None, is_active=False).exists():
        return render(request, "account/account_inactive.html", status=HTTPStatus.NOT_FOUND)
    return render(request, "accounts/link_ended.html", status=HTTPStatus.NOT_FOUND)


@never_cache
@page_with_form
def sign_in_by_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and SignInTokens().check_token(user, token):
        return offer_sign_in(request, user)
    return render(request, "accounts/link_ended.html", status=HTTPStatus.NOT_FOUND)


@login_required
@never_cache
@require_safe
def my_return_link(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_guest:
        return redirect("preferences")
    return render(request, "accounts/return_link.html", {"link": guests.return_link(request.user)})


@login_required
@require_POST
def sign_out_others(request: SignedInRequest) -> HttpResponse:
    """End a guest's other sessions, and their return link."""
    if (guest := request.user).is_guest:
        guest.set_unusable_password()  # a new one, and every session holds a hash of the old
        guest.return_key = guests.new_key()
        guest.save(update_fields=["password", "return_key"])
        update_session_auth_hash(request, guest)
        messages.success(request, _("Only this browser is signed in as you now."))
    return redirect("my_return_link")
