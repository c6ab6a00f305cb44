"""Dates, as the active language writes them."""

from datetime import date

from django.utils import dateformat
from django.utils.translation import pgettext_lazy

#: Django's date patterns, by the names that templates ask for. Each language has its own.
DATE_FORMATS = {
    "day": pgettext_lazy("date format", "j F"),
    "day_and_year": pgettext_lazy("date format", "j F Y"),
    "weekday": pgettext_lazy("date format", "l j F"),
    "deadline": pgettext_lazy("date format", "l j F, H:i T"),
    "short_deadline": pgettext_lazy("date format", "D j M, H:i T"),
    "sent": pgettext_lazy("date format", "j M, H:i"),
}


def written(moment: date, style: str) -> str:
    """`style` is a key of `DATE_FORMATS`, or else a pattern that is the same in all languages."""
    return dateformat.format(moment, str(DATE_FORMATS.get(style, style)))
