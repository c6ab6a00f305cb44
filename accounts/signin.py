"""Our changes to allauth's pages."""

from typing import Any

from allauth.account import forms, views
from allauth.account.models import EmailAddress
from allauth.core import context
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from . import addresses, hooks
from .models import User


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


def hand_to_owner_of_address(request: HttpRequest, user: User, address: str) -> None:
    """Anyone can sign up with an address. Whoever reads its mail shuts the others out."""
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
    def _verify_form_valid(self, form: Any) -> HttpResponse:
        user, address = self._process.user, self._process.state["email"].lower()
        if addresses.holder_of(address) != user:  # it has changed hands since the code was sent
            self._process.abort()
            messages.error(self.request, _("That code no longer works. Please ask for a new one."))
            return redirect_to_login(self.get_next_url() or "/", "account_request_login_code")
        hand_to_owner_of_address(self.request, user, address)
        response: HttpResponse = super()._verify_form_valid(form)
        return response


class ResetPasswordForm(forms.ResetPasswordKeyForm):
    def save(self) -> None:
        super().save()
        pending = addresses.unconfirmed(self.user)
        address = self.user.email or (pending and pending.email)
        if address and not addresses.is_taken(address, besides=self.user.pk):
            addresses.prove(self.user, address)


class ConfirmAddressView(views.ConfirmEmailView):
    def logout_other_user(self, confirmation: Any) -> None:
        # A guest who is signed out may have no way back to their seat.
        if not getattr(self.request.user, "is_guest", False):
            super().logout_other_user(confirmation)

    def get_redirect_url(self) -> str:
        """A mail app often opens the link in a browser that is not signed in."""
        if self.request.user.pk != self.object.email_address.user_id:
            return redirect_to_login(self.get_next_url() or "/").url
        return str(super().get_redirect_url())
