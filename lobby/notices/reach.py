"""Whether a person can be told that it is their turn."""

from django.conf import settings

from accounts import hooks
from accounts.models import MailMode, User
from accounts.signin import addresses

from .transports import TRANSPORTS

# Prefetch these to ask about many users at once.
RELATIONS = ("emailaddress_set", "push_subscriptions", "webhooks")


def why_no_mail(user: User) -> str | None:
    if not user.email or not user.is_active:
        return "No address."
    if user.mail_mode == MailMode.NONE:
        return "Mail is switched off."
    if settings.HAS_SMTP and not user.email_is_confirmed:
        return "The address is not confirmed."
    if user.mail_is_refused:
        return "The mail server has refused this address."
    return None


def is_reachable(user: User) -> bool:
    return any(transport.reaches(user) for transport in TRANSPORTS.values())


def unconfirmed_address(user: User) -> str:
    """The address that this user's mail would go to, if only they confirmed it."""
    if not settings.HAS_SMTP or user.mail_mode == MailMode.NONE:
        return ""
    if user.email:
        return "" if user.email_is_confirmed else user.email
    pending = addresses.unconfirmed(user)
    return str(pending.email) if pending else ""


def try_address_again(user: User) -> None:
    """Forget that the mail server refused this user's address, and tell them what is waiting."""
    user.refused_email = ""
    User.objects.filter(pk=user.pk).update(refused_email="")
    hooks.preferences_changed(user)
