"""Our changes to allauth's pages."""

from typing import Any

from allauth.account import forms, views
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from . import hooks
from .models import User


class SignupForm(forms.SignupForm):
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters.")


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
    user.proven_email = address
    user.save(update_fields=["password", "proven_email"])
    EmailAddress.objects.filter(user=user, verified=False).exclude(email=address).delete()
    hooks.access_changed(user)


class ConfirmCodeView(views.ConfirmLoginCodeView):
    def _verify_form_valid(self, form: Any) -> HttpResponse:
        process = self._process
        hand_to_owner_of_address(self.request, process.user, process.state["email"].lower())
        response: HttpResponse = super()._verify_form_valid(form)
        return response


class ResetPasswordForm(forms.ResetPasswordKeyForm):
    def save(self) -> None:
        self.user.proven_email = self.user.email
        super().save()
        EmailAddress.objects.filter(user=self.user, verified=False, primary=False).delete()
