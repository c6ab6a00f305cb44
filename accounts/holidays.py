"""A holiday makes a player away at all their tables, until a day that they choose."""

import logging
from datetime import date, datetime, time

from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from . import hooks
from .models import User

logger = logging.getLogger(__name__)


def set_holiday(user: User, back_on: date | None) -> None:
    user.holiday_ends_at = datetime.combine(back_on, time(), user.zone) if back_on else None
    # The hook goes first, so that an end which fails half way is tried again.
    hooks.holiday_changed(user)
    user.save(update_fields=["holiday_ends_at"])
    hooks.preferences_changed(user)


def end_holiday_to_play(request: HttpRequest, user: User) -> None:
    """End the holiday of someone who sits down at a table, as its page has told them."""
    if user.holiday_ends_at:
        set_holiday(user, None)
        messages.info(request, _("Welcome back. Your holiday has ended, at all your tables."))


def end_holidays() -> None:
    for user in User.objects.filter(holiday_ends_at__lte=timezone.now()):
        try:
            set_holiday(user, None)
        except Exception:
            logger.exception("The holiday of user %s could not be ended.", user.pk)
