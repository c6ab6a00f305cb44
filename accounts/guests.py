"""Guests, who are real users with a name and no address."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _

from . import hooks, limits
from .models import SiteRules, User

KEPT_WITHOUT_A_SEAT = timedelta(days=7)


def new_guest(name: str, time_zone: str, key: str = "", language: str = "") -> User:
    return User.objects.create_user(
        None, name=name, time_zone=time_zone, language=language, return_key=key or new_key()
    )


def new_key() -> str:
    return get_random_string(22)


def key_from(form_key: str, name: str) -> str:
    """A new guest's key. A form that is sent twice gives the same key, and so the same guest."""
    return salted_hmac("guest", f"{form_key}:{name}", algorithm="sha256").hexdigest()[:32]


def with_key(key: str) -> User | None:
    return User.objects.filter(return_key=key, email=None, is_active=True).first()


def check_welcome() -> None:
    if not SiteRules.current().guests:
        raise ValidationError(_("This site takes no guests. Please sign in."))


def sign_in_as_new_guest(
    request: HttpRequest,
    name: str,
    time_zone: str,
    key: str = "",
    limit: limits.Limit | None = None,
) -> User:
    check_welcome()
    (limit or limits.GUESTS).spend(limits.address_of(request))
    try:
        with transaction.atomic():
            guest = new_guest(name, time_zone, key)
    except IntegrityError:
        guest = with_key(key) or new_guest(name, time_zone)
    get_adapter().login(request, guest)
    return guest


def would_hold_two_seats(request: HttpRequest, account: User) -> bool:
    """Whether the guest who is signing in must be refused. If so, they are told why."""
    guest = getattr(request, "guest", None)
    if not guest or guest == account or not any(hooks.share_a_table(guest, account)):
        return False
    words = _(
        "That account has its own seat at your table, and one person cannot hold two. "
        "You are still here as a guest, with your seat."
    )
    messages.error(request, words)
    return True


def return_link(guest: User) -> str:
    return f"{settings.SITE_URL}{reverse('return', args=[guest.return_key])}"


def is_attached(guest: User) -> bool:
    return any(hooks.has_tables(guest))


def merge(guest: User, account: User) -> None:
    if guest.chosen_portrait and not account.chosen_portrait:
        account.chosen_portrait = guest.chosen_portrait
        account.save(update_fields=["chosen_portrait"])
    hooks.merge_guest(guest, account)
    if not is_attached(guest):
        guest.delete()


def forget_idle_guests() -> None:
    old = User.objects.filter(email=None, date_joined__lt=timezone.now() - KEPT_WITHOUT_A_SEAT)
    for guest in old.iterator():
        if not is_attached(guest):
            guest.delete()
