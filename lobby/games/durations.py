"""Lengths of time, in words."""

from datetime import timedelta

from django.utils.translation import ngettext


def length_in_words(length: timedelta) -> str:
    minutes = round(length / timedelta(minutes=1))
    if minutes and minutes % (24 * 60) == 0:
        days = minutes // (24 * 60)
        return ngettext("%d day", "%d days", days) % days
    if minutes and minutes % 60 == 0:
        return ngettext("%d hour", "%d hours", minutes // 60) % (minutes // 60)
    return ngettext("%d minute", "%d minutes", minutes) % minutes
