"""Whether a person can be told that it is their turn."""

from django.conf import settings

from accounts.models import MailMode, User

# Prefetch these to ask about many users at once.
RELATIONS = ("emailaddress_set", "push_subscriptions")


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
    return bool(user.push_subscriptions.all()) or (settings.HAS_SMTP and not why_no_mail(user))
