"""Our changes to allauth's pages."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account import app_settings, forms, views
from allauth.account.models import EmailAddress
from allauth.account.utils import get_login_redirect_url
from allauth.core import context
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views import View

from .. import bans, hooks
from ..models import User
from . import addresses
from .destinations import entrance_url


class EntranceMixin(View):
    """Sends on someone who is signed in already.

    allauth can, but it then also sends whoever has asked for a code back to the code form.
    """

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated:
            return HttpResponseRedirect(get_login_redirect_url(request))
        return super().dispatch(request, *args, **kwargs)


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        link = entrance_url(self.request, "account_reset_password")
        words = _("Forgot your password?")
        self.fields["password"].help_text = format_html('<a href="{}">{}</a>', link, words)


class LoginView(EntranceMixin, views.LoginView):
    form_class = LoginForm


class SignupView(EntranceMixin, views.SignupView):
    pass


class SignupForm(forms.SignupForm):
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].validators.append(MaxLengthValidator(addresses.LONGEST))
        self.fields["password1"].help_text = _("At least 8 characters.")

    def validate_unique_email(self, value: str) -> str:
        if addresses.holder_of(value) not in (None, getattr(context.request, "guest", None)):
            raise ValidationError(addresses.TAKEN)
        return value

    def save(self, request: HttpRequest) -> User:
        # allauth would leave the new account with no address while another has asked for it.
        EmailAddress.objects.filter(email=self.cleaned_data["email"], verified=False).delete()
        user: User = super().save(request)
        return user


def active_holder_of(address: str) -> User | None:
    user = addresses.holder_of(address.lower())
    return user if user and user.is_active else None


class RequestCodeForm(forms.RequestLoginCodeForm):
    def clean_email(self) -> str:
        address: str = super().clean_email()
        self._user = active_holder_of(address)
        return address


class RequestResetForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        address: str = super().clean_email()
        self.users = list(filter(None, [active_holder_of(address)]))
        return address


class MailRequestMixin:
    """Mails a banned player the reason why no code or link comes."""

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)  # type: ignore[misc]
        address = form.cleaned_data["email"].lower()
        holder = addresses.holder_of(address)
        if holder and not holder.is_active and "Location" in response:  # not over the rate limit
            bans.mail_explanation(address)
        return response


class RequestCodeView(EntranceMixin, MailRequestMixin, views.RequestLoginCodeView):
    form_class = RequestCodeForm


class RequestResetView(MailRequestMixin, views.PasswordResetView):
    form_class = RequestResetForm

    def get_success_url(self) -> str:
        return entrance_url(self.request, "account_reset_password_done")


def hand_to_owner_of_address(request: HttpRequest, user: User, address: str) -> None:
    """Give an account to whoever reads its mail, and shut out anyone who signed up with it."""
    if user.proven_email == address:
        return
    if user.has_usable_password():
        messages.info(
            request,
            _(
                "To keep this account yours, its old password no longer works. "
                "You can set a new one in Settings, or go on signing in by code."
            ),
        )
    user.set_unusable_password()  # a new hash, which ends every earlier sign-in
    user.save(update_fields=["password"])
    addresses.prove(user, address)
    hooks.access_changed(user)


class ConfirmCodeView(views.ConfirmLoginCodeView):
    """The code form. Where allauth turns back, this says why and keeps the destination."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.refusal = _(
            "That code has expired. A code works for 15 minutes, in the browser that asked for it. "
            "Please ask for a new one."
        )
        response: HttpResponse = super().dispatch(request, *args, **kwargs)
        if urlsplit(response.get("Location", "")).path != reverse("account_request_login_code"):
            return response
        list(messages.get_messages(request))  # drop allauth's "Try again later": no wait is needed
        messages.error(request, self.refusal)
        return redirect(entrance_url(request, "account_request_login_code"))

    def form_invalid(self, form: Any) -> Any:
        self.refusal = _("After three wrong tries, that code has ended. Please ask for a new one.")
        return super().form_invalid(form)

    def form_valid(self, form: Any) -> Any:
        request, user, address = self.request, self.stage.login.user, self.stage.login.email.lower()
        if addresses.holder_of(address) != user:  # it has changed hands since the code was sent
            self.refusal = _("That code no longer works. Please ask for a new one.")
            return redirect("account_request_login_code")
        if user.is_active and user.proven_email != address:
            # The form says "ask". With no answer at all, the safe one is taken.
            answer = request.POST.get("earlier")
            if answer == "mine" or addresses.is_known_here(request, user, address):
                addresses.prove(user, address)
            elif answer == "ask" and (user.last_login or user.has_usable_password()):
                asked = {"owner": user, "address": address, "code": form.cleaned_data["code"]}
                return render(request, "account/was_that_you.html", self.get_context_data(**asked))
            else:
                hand_to_owner_of_address(request, user, address)
        return super().form_valid(form)


class ResetPasswordForm(forms.ResetPasswordKeyForm):
    def save(self) -> None:
        super().save()
        pending = addresses.unconfirmed(self.user)
        address = self.user.email or (pending and pending.email)
        if address and not addresses.is_taken(address, besides=self.user.pk):
            addresses.prove(self.user, address)


class ConfirmAddressView(views.ConfirmEmailView):
    """The page of the link that confirms an address."""

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            response = super().post(*args, **kwargs)
        except Http404:  # used or expired since the page was opened
            return self.get(*args, **kwargs)
        if (row := self.object.email_address).verified:
            addresses.note_confirmed_here(self.request, row.user, row.email)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "was_used": self.was_used()}

    def was_used(self) -> bool:
        try:
            row_id = signing.loads(self.kwargs["key"], salt=app_settings.SALT)
        except signing.BadSignature:
            return False
        return bool(EmailAddress.objects.filter(pk=row_id, verified=True).exists())

    def logout_other_user(self, confirmation: Any) -> None:
        # Not for only looking. And a guest who is signed out may have no way back to their seat.
        if self.request.method == "POST" and not getattr(self.request.user, "is_guest", False):
            super().logout_other_user(confirmation)

    def get_redirect_url(self) -> str:
        """Where to go after confirming.

        A mail app often opens the link in a browser that is not signed in.
        """
        if self.request.user != (owner := self.object.email_address.user):
            way = "account_login" if owner.has_usable_password() else "account_request_login_code"
            return redirect_to_login(self.get_next_url() or "/", way).url
        return str(super().get_redirect_url())
