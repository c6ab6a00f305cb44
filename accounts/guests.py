"""A guest is a real user with a name and no address."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from . import hooks, limits
from .models import SiteRules, User

KEPT_WITHOUT_A_SEAT = timedelta(days=7)


def new_guest(name: str, time_zone: str) -> User:
    return User.objects.create_user(None, name=name, time_zone=time_zone, return_key=new_key())


def new_key() -> str:
    return get_random_string(22)


def sign_in_as_new_guest(request: HttpRequest, name: str, time_zone: str) -> User:
    if not SiteRules.current().guests:
        raise ValidationError(_("This site takes no guests. Please sign in."))
    limits.GUESTS.spend(limits.address_of(request))
    guest = new_guest(name, time_zone)
    get_adapter().login(request, guest)
    return guest


def return_link(guest: User) -> str:
    return f"{settings.SITE_URL}{reverse('return', args=[guest.return_key])}"


def is_attached(guest: User) -> bool:
    return any(hooks.has_tables(guest))


def merge(guest: User, account: User) -> None:
    hooks.merge_guest(guest, account)
    if not is_attached(guest):
        guest.delete()


def forget_idle_guests() -> None:
    old = User.objects.filter(email=None, date_joined__lt=timezone.now() - KEPT_WITHOUT_A_SEAT)
    for guest in old.iterator():
        if not is_attached(guest):
            guest.delete()
