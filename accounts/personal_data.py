"""Downloading and deleting all that the site holds about a person."""

from typing import Any

from allauth.account.models import EmailAddress

from . import hooks
from .models import User

OWN_FIELDS = (
    "name",
    "email",
    "date_joined",
    "time_zone",
    "language",
    "portrait",
    "mail_mode",
    "digest_time",
    "quiet_from",
    "quiet_until",
    "holiday_ends_at",
)


def addresses_of(user: User) -> list[str]:
    """All of a user's addresses, with any that is yet to be confirmed."""
    known = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    return sorted(address for address in {user.email, *known} if address)


def export(user: User) -> dict[str, Any]:
    account = {field: getattr(user, field) for field in OWN_FIELDS}
    data = {"format": 1, "account": account | {"addresses": addresses_of(user)}}
    for part in hooks.export(user):
        data.update(part)
    return data


def delete_account(user: User) -> list[str]:
    """Delete a user and all that is theirs. Returns a sentence for whatever is left for now."""
    left: list[Any] = hooks.erase(user)
    user.delete()
    return [sentence for sentences in left for sentence in sentences or ()]
