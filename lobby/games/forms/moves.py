"""Forms that any table has. Each game adds one for each of its moves."""

import hashlib
import json
from datetime import datetime, timedelta
from typing import Any, ClassVar, TypeVar

from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField, ProseField
from accounts.models import NAME_LIMIT
from lobby.engine.values import Move, Pace

from ..actions.player import Writing
from ..table import Table
from ..wording import length_in_words

F = TypeVar("F", bound=forms.BaseForm)

CHAT_LIMIT = 500
# Far above any story, so that a draft which is too long to send is still kept.
DRAFT_LIMIT = 50_000
LIVE_MINUTES = (1, 2, 3, 5, 10, 15, 30)
SLOW_HOURS = (1, 2, 4, 8, 12, 24, 48, 72, 120, 168)
DEFAULT_LIVE_MINUTES, DEFAULT_SLOW_HOURS = 5, 48


def one_time_key(user_id: int, data: QueryDict) -> str:
    """Same page, same fields, same key: a double click or a retry is one move."""
    if not data.get("key"):
        return ""
    fields = sorted(item for item in data.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(json.dumps([user_id, fields]).encode()).hexdigest()[:32]


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])


def valid(form: F) -> F:
    if not form.is_valid():
        raise forms.ValidationError(first_error(form))
    return form


class MoveForm(forms.Form):
    move_type: ClassVar[type[Move]]

    step = forms.CharField(
        max_length=40, error_messages={"required": _("This page is out of date. Please try again.")}
    )

    def __init__(self, data: QueryDict, table: Table) -> None:
        super().__init__(data)
        # Not the whole table, which a form's reference cycles would keep in memory.
        self.live, self.cards = table.game.is_live, table.cards

    @classmethod
    def of(cls, move_type: type[Move]) -> "type[MoveForm]":
        """This form, for a move that has no fields of its own."""
        return type(cls.__name__, (cls,), {"move_type": move_type})

    def move(self) -> Move:
        names = set(self.move_type.__struct_fields__) - {"text"}
        return self.move_type(**{name: self.cleaned_data[name] for name in names})

    def writing(self) -> Writing | None:
        return None


class WritingForm(MoveForm):
    """A move that brings a story or a passage. Subclasses add the field `text`, with its limit."""

    recording = forms.SlugField(required=False)
    may_be_told_aloud = True

    def clean(self) -> dict[str, Any] | None:
        aloud = self.may_be_told_aloud and self.live
        if not (
            self.errors or aloud or self.cleaned_data["text"] or self.cleaned_data["recording"]
        ):
            raise forms.ValidationError(_("Write or record something first."))
        return super().clean()

    def writing(self) -> Writing:
        fields = self.cleaned_data
        return Writing(fields["text"], fields.get("title", ""), fields["recording"])


class ChatForm(forms.Form):
    message = ProseField(
        max_length=CHAT_LIMIT, error_messages={"required": _("Type a message first.")}
    )


class DraftForm(forms.Form):
    slot = forms.CharField(max_length=64)
    title = ProseField(max_length=DRAFT_LIMIT, required=False, strip=False)
    text = ProseField(max_length=DRAFT_LIMIT, required=False, strip=False)
    recording = forms.SlugField(required=False)


class SeatForm(forms.Form):
    seat = forms.IntegerField(error_messages={"required": _("Choose a player.")})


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


class EndingTimeForm(forms.Form):
    when = forms.DateTimeField(
        label=_("Play the last turn from"),
        help_text=_("In your own time zone. Leave it empty to play to the end."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def clean_when(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["when"]
        if when and not timezone.now() < when < timezone.now() + timedelta(days=366):
            raise forms.ValidationError(_("Choose a time in the coming year."))
        return when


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
