"""The one-time link by which whoever started the server becomes its admin."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse

from ..models import User

LIFETIME = timedelta(days=1)


def signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-admin")


def admins() -> QuerySet[User]:
    """The users who can administer the site: active, staff and superuser."""
    return User.objects.filter(is_active=True, is_staff=True, is_superuser=True)


def are_all_the_admins(users: Iterable[User]) -> bool:
    """Whether the site has an admin now, and would have none without these users."""
    ids = set(admins().values_list("pk", flat=True))
    return bool(ids) and ids <= {user.pk for user in users}


def is_only_admin(user: User) -> bool:
    return are_all_the_admins([user])


def is_needed() -> bool:
    return not admins().exists()


def link() -> str | None:
    if not is_needed():
        return None
    return f"{settings.SITE_URL}{reverse('first_admin', args=[signer().sign('admin')])}"


def is_valid(token: str) -> bool:
    try:
        signer().unsign(token, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return is_needed()
