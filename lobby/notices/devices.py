"""The devices that a person has asked to be notified on. Each lasts as long as its sign-in."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth import HASH_SESSION_KEY

from accounts import hooks
from accounts.models import User

from .models import PushSubscription

MOST_DEVICES = 10


def subscribe(user: User, session_key: str | None, endpoint: str, **keys: str) -> None:
    user.push_subscriptions.filter(session=session_key).exclude(endpoint=endpoint).delete()
    fields = {"user": user, "session_id": session_key, **keys}
    _, is_new = PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
    for old in user.push_subscriptions.order_by("-pk")[MOST_DEVICES:]:
        old.delete()
    if is_new:
        hooks.preferences_changed(user)


def forget_shut_out(user: User) -> None:
    """Drop the subscriptions of sign-ins that have ended, though their sessions are stored."""
    for subscription in user.push_subscriptions.select_related("session"):
        if subscription.session.get_decoded().get(HASH_SESSION_KEY) != user.get_session_auth_hash():
            subscription.delete()


def export(user: User) -> dict[str, Any]:
    return {
        "notified_devices": [
            {"push_service": urlsplit(device.endpoint).hostname, "since": device.created_at}
            for device in user.push_subscriptions.order_by("pk")
        ]
    }
