"""The forms behind the host's controls."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField
from accounts.models import NAME_LIMIT
from lobby.engine.values import Pace

from ..durations import length_in_words

LIVE_MINUTES = (1, 2, 3, 5, 10, 15, 30)
SLOW_HOURS = (1, 2, 4, 8, 12, 24, 48, 72, 120, 168)
DEFAULT_LIVE_MINUTES, DEFAULT_SLOW_HOURS = 5, 48


class SeatForm(forms.Form):
    seat = forms.IntegerField(error_messages={"required": _("Choose a player.")})


class HolderForm(forms.Form):
    """The number of the seat that takes a shared device. With none, it is covered."""

    seat = forms.IntegerField(required=False)


class RenameForm(SeatForm):
    name = LineField(max_length=NAME_LIMIT, error_messages={"required": _("Type a name first.")})


def call_field() -> forms.URLField:
    return forms.URLField(
        label=_("Link to your video call"),
        max_length=500,
        required=False,
        assume_scheme="https",
        validators=[URLValidator(schemes=["https", "http"])],
    )


class CallForm(forms.Form):
    call_url = call_field()


def moment_field(label: Any, help_text: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=help_text, required=False, widget=widget)


def in_the_coming_year(when: datetime | None) -> datetime | None:
    if when and not timezone.now() < when < timezone.now() + timedelta(days=366):
        raise forms.ValidationError(_("Choose a time in the coming year."))
    return when


class EndingTimeForm(forms.Form):
    when = moment_field(
        _("Play the last turn from"), _("In your own time zone. Leave it empty to play to the end.")
    )

    def clean_when(self) -> datetime | None:
        return in_the_coming_year(self.cleaned_data["when"])


def live_periods() -> list[tuple[int, str]]:
    periods = [(minutes, length_in_words(timedelta(minutes=minutes))) for minutes in LIVE_MINUTES]
    return [*periods, (0, gettext("No limit"))]


def slow_periods() -> list[tuple[int, str]]:
    return [(hours, length_in_words(timedelta(hours=hours))) for hours in SLOW_HOURS]


class PaceForm(forms.Form):
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        choices=[
            (Pace.LIVE.value, _("Live: everyone is there at once")),
            (Pace.CORRESPONDENCE.value, _("Over days: each moves when they can")),
        ],
        coerce=Pace,
        initial=Pace.LIVE.value,
        widget=forms.RadioSelect,
    )
    minutes = forms.TypedChoiceField(
        label=_("Time for each stage"),
        choices=live_periods,
        coerce=int,
        initial=DEFAULT_LIVE_MINUTES,
    )
    hours = forms.TypedChoiceField(
        label=_("Time for each stage"), choices=slow_periods, coerce=int, initial=DEFAULT_SLOW_HOURS
    )

    @staticmethod
    def initial_for(pace: str, period: timedelta | None) -> dict[str, Any]:
        unit = "minutes" if pace == Pace.LIVE else "hours"
        return {"pace": pace, unit: (period or timedelta()) // timedelta(**{unit: 1})}

    def period(self) -> timedelta | None:
        unit = "minutes" if self.cleaned_data["pace"] is Pace.LIVE else "hours"
        return timedelta(**{unit: self.cleaned_data[unit]}) or None
