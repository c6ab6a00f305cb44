"""The one-time link by which whoever started the server becomes its admin."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse

from .models import User

LIFETIME = timedelta(days=1)


def signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-admin")


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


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
