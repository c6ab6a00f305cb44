"""Banning someone from the site, and telling them so."""

from allauth.account.adapter import get_adapter
from django.contrib.auth import SESSION_KEY
from django.db.models import F
from django.http import HttpRequest

from . import hooks
from .models import SiteRules, User


def ban(user: User) -> None:
    """End all of a user's sign-ins for good, refuse new ones, and take them from their tables."""
    User.objects.filter(pk=user.pk).update(is_active=False, times_banned=F("times_banned") + 1)
    user.refresh_from_db(fields=["is_active", "times_banned"])
    hooks.access_changed(user)
    hooks.banned(user)
    if user.email and user.email_is_confirmed:
        mail_explanation(user.email)


def mail_explanation(address: str) -> None:
    context = {"contact": SiteRules.current().contact}
    get_adapter().send_mail("account/email/banned", address, context)


def ended_this_session(request: HttpRequest) -> bool:
    """Whether this browser was signed in as someone who is now banned."""
    user_id = request.session.get(SESSION_KEY)
    if user_id is None or request.user.is_authenticated:
        return False
    return User.objects.filter(pk=user_id, is_active=False).exists()
