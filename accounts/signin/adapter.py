"""How allauth behaves on this site."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import activate, get_language
from django.utils.translation import gettext_lazy as _

from .. import guests, hooks
from ..languages import in_language
from ..models import SiteRules, User
from . import addresses
from .destinations import is_on_site, next_url, with_next

RETURN_TO, INVITED = "return_to", "invited"


def remember_destination(request: HttpRequest) -> None:
    """Lead back to this page after signing up and confirming, however many steps those take."""
    request.session[RETURN_TO] = request.path


def note_invited(request: HttpRequest) -> None:
    """Remember that this visitor came by an invitation, and may sign up where not anyone may."""
    request.session[INVITED] = True


def may_sign_up(request: HttpRequest) -> bool:
    if SiteRules.current().open_signup or INVITED in request.session:
        return True
    guest = getattr(request, "guest", request.user)
    return isinstance(guest, User) and any(hooks.was_invited(guest))


def mailed_link(request: HttpRequest | None, path: str) -> str:
    """A link that carries the destination, since a mail app may open it in another browser."""
    destination = (next_url(request) or request.session.get(RETURN_TO)) if request else None
    return with_next(f"{settings.SITE_URL}{path}", destination)


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _(
            "That address and password do not match. Try again, or have a code mailed to you."
        ),
        "enter_current_password": _("That is not your current password."),
        "incorrect_code": _("That is not the code. If you asked twice, use the newest mail."),
        "too_many_login_attempts": _("That was too many tries. Please wait a few minutes."),
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        context = {"email": email, "site_url": settings.SITE_URL, **context}
        code_lifetime = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)
        lifetime = code_lifetime if "code" in context else timedelta(days=3)
        reader = context.get("user") or addresses.holder_of(email.lower())
        with in_language(reader.language_code if reader and reader.language else get_language()):
            hooks.send_mail(self.render_mail(template_prefix, email, context), lifetime)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return mailed_link(request, reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_id, _, token = key.partition("-")
        path = reverse("account_reset_password_from_key", args=[user_id, token])
        return mailed_link(self.request, path)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("preferences")

    def is_safe_url(self, url: str) -> bool:
        return is_on_site(self.request, url)

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return str(request.session.get(RETURN_TO) or reverse("home"))

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return str(request.session.pop(RETURN_TO, None) or reverse("home"))

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if addresses.is_taken(email_address.email, besides=email_address.user_id):
            messages.error(request, addresses.TAKEN)
            return False
        if not super().confirm_email(request, email_address):
            return False
        if request.user.pk == email_address.user_id:
            User.objects.filter(pk=email_address.user_id).update(proven_email=email_address.email)
        hooks.preferences_changed(email_address.user)
        return True

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def pre_login(self, request: HttpRequest, user: User, **details: Any) -> HttpResponse | None:
        if guests.would_hold_two_seats(request, user):
            return redirect("home")
        response: HttpResponse | None = super().pre_login(request, user, **details)
        return response

    def login(self, request: HttpRequest, user: User) -> None:
        destination = request.session.get(RETURN_TO)  # a change of user empties the session
        earlier = getattr(request, "guest", request.user)
        if user.email and addresses.is_known_here(request, user, user.email):
            User.objects.filter(pk=user.pk).update(proven_email=user.email)
        if not user.language:
            user.set_language(get_language())
        super().login(request, user)
        activate(user.language_code)
        if isinstance(earlier, User) and earlier != user:
            hooks.access_changed(earlier)
        if destination:
            request.session[RETURN_TO] = destination
        if (guest := getattr(request, "guest", None)) and guest != user:
            guests.merge(guest, user)

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        hooks.access_changed(user)

    def logout(self, request: HttpRequest) -> None:
        user = request.user
        super().logout(request)
        if user.is_authenticated:
            hooks.access_changed(user)
