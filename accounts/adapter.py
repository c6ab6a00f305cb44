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
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from . import addresses, guests, hooks
from .models import SiteRules, User

RETURN_TO, INVITED = "return_to", "invited"


def remember_destination(request: HttpRequest) -> None:
    """Lead back to this page after signing up and confirming, however many steps those take."""
    request.session[RETURN_TO] = request.path


def note_invited(request: HttpRequest) -> None:
    """This visitor may sign up even where not anyone may."""
    request.session[INVITED] = True


def may_sign_up(request: HttpRequest) -> bool:
    if SiteRules.current().open_signup or INVITED in request.session:
        return True
    guest = getattr(request, "guest", request.user)
    return isinstance(guest, User) and any(hooks.was_invited(guest))


class Adapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        context = {"email": email, "site_url": settings.SITE_URL, **context}
        code_lifetime = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)
        lifetime = code_lifetime if "code" in context else timedelta(days=3)
        hooks.send_mail(self.render_mail(template_prefix, email, context), lifetime)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        path = reverse("account_confirm_email", args=[emailconfirmation.key])
        if request and (destination := request.session.get(RETURN_TO)):
            path += f"?{urlencode({'next': destination})}"
        return f"{settings.SITE_URL}{path}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_id, _, token = key.partition("-")
        path = reverse("account_reset_password_from_key", args=[user_id, token])
        return f"{settings.SITE_URL}{path}"

    def is_safe_url(self, url: str) -> bool:
        return url_has_allowed_host_and_scheme(url, {self.request.get_host()})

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
        super().login(request, user)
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
