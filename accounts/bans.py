"""Banning someone from the site, and telling them so."""

from itertools import chain

from allauth.account.adapter import get_adapter
from django.contrib.auth import SESSION_KEY
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from . import hooks
from .models import SiteRules, User


def ban(user: User) -> str:
    """End a user's sign-ins for good, take them from their tables, and say what was done."""
    User.objects.filter(pk=user.pk).update(is_active=False, times_banned=F("times_banned") + 1)
    user.refresh_from_db(fields=["is_active", "times_banned"])
    hooks.access_changed(user)
    done = [_("%(name)s is banned, and signed out everywhere.") % {"name": user.name}]
    done += chain(*hooks.banned(user))
    if user.email and user.email_is_confirmed:
        mail_explanation(user.email)
    return " ".join(done)


def mail_explanation(address: str) -> None:
    context = {"contact": SiteRules.current().contact}
    get_adapter().send_mail("account/email/banned", address, context)


def ended_this_session(request: HttpRequest) -> bool:
    """Whether this browser was signed in as someone who is now banned."""
    user_id = request.session.get(SESSION_KEY)
    if user_id is None or request.user.is_authenticated:
        return False
    return User.objects.filter(pk=user_id, is_active=False).exists()
