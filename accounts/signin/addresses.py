"""Whose an address is.

An account's address is `User.email`, confirmed or not. A new one is only pending until its link
is opened, so several people can have asked for the same one.
"""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .. import hooks
from ..models import User

LONGEST = 254
CONFIRMED_HERE = "confirmed_here"
TAKEN = _("This address has an account. Sign in to it instead.")


def holder_of(address: str) -> User | None:
    """Whom the address signs in. A pending one opens no account, since it may be a typing slip."""
    guests = User.objects.filter(email=None, emailaddress__email=address)
    return User.objects.filter(email=address).first() or guests.order_by("pk").first()


def is_taken(address: str, besides: int | None = None) -> bool:
    others = User.objects.filter(email=address)
    return (others.exclude(pk=besides) if besides else others).exists()


def check_free(address: str, besides: int | None = None) -> None:
    if is_taken(address, besides):
        raise ValidationError(TAKEN)


def unconfirmed(user: User) -> EmailAddress | None:
    return EmailAddress.objects.get_new(user)


def ask_for(request: HttpRequest, user: User, address: str) -> None:
    """Mail a link to a new address. One that was never confirmed gives way to it at once."""
    with transaction.atomic():
        replaces = bool(user.email) and not user.email_is_confirmed
        EmailAddress.objects.filter(user=user, verified=False).delete()
        row = EmailAddress.objects.create(user=user, email=address, primary=replaces)
        if replaces:
            user.email = address
            user.save(update_fields=["email"])
    row.send_confirmation(request)


def note_confirmed_here(request: HttpRequest, user: User, address: str) -> None:
    """Remember that this browser's user has said that the address and the account are theirs."""
    request.session[CONFIRMED_HERE] = [user.pk, address]


def is_known_here(request: HttpRequest, user: User, address: str) -> bool:
    """Whether this browser is that guest's own, or is where the address was confirmed."""
    is_their_device = getattr(request, "guest", None) == user
    return is_their_device or request.session.get(CONFIRMED_HERE) == [user.pk, address]


def prove(user: User, address: str) -> None:
    """Record that whoever now holds the account reads this address."""
    with transaction.atomic():
        EmailAddress.objects.filter(user=user).exclude(email=address).delete()
        EmailAddress.objects.update_or_create(
            user=user, email=address, defaults={"verified": True, "primary": True}
        )
        user.email = user.proven_email = address
        user.save(update_fields=["email", "proven_email"])
    hooks.preferences_changed(user)
