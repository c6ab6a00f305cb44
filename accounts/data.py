"""Downloading and deleting all that the site holds about a person."""

from typing import Any

from . import hooks
from .models import User

OWN_FIELDS = (
    "name",
    "email",
    "date_joined",
    "time_zone",
    "mail_mode",
    "digest_time",
    "quiet_from",
    "quiet_until",
    "holiday_ends_at",
)


def export(user: User) -> dict[str, Any]:
    data = {"format": 1, "account": {field: getattr(user, field) for field in OWN_FIELDS}}
    for part in hooks.export(user):
        data.update(part)
    return data


def delete_account(user: User) -> None:
    hooks.erase(user)
    user.delete()
