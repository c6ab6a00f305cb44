from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField
from accounts.models import User
from lobby.engine.values import Pace
from lobby.games.registry import GameKind
from lobby.tables.setup import TableForm, initial_for_table

from . import dealing
from .attendees import MOST_PEOPLE
from .models import Event

USUAL_SIZE = 6
OWN_FIELDS = ("name", "table_size", "has_chat", "has_recording", "language", "call_url")


class EventForm(TableForm):
    """A live table's form, with what differs for a crowd."""

    name = LineField(
        label=_("Name of the event"),
        help_text=_("Optional. Up to 60 characters."),
        max_length=60,
        required=False,
    )
    table_size = forms.TypedChoiceField(
        label=_("People at a table"),
        help_text=_("Tables are made even, so some may have fewer."),
        coerce=int,
    )
    has_chat = forms.BooleanField(label=_("Players can chat"), initial=True, required=False)
    has_recording = forms.BooleanField(
        label=_("Players can record their voices"), initial=True, required=False
    )

    def __init__(
        self, data: QueryDict | None, kind: GameKind, host: User, event: Event | None = None
    ) -> None:
        sizes = range(kind.rules.min_players, kind.rules.max_players + 1)
        initial = {"table_size": min(sizes, key=lambda size: abs(size - USUAL_SIZE))}
        super().__init__(data, kind, initial_for(event) if event else initial, host)
        fields: Any = self.fields
        fields["table_size"].choices = [(size, size) for size in sizes]
        for name in ("pace", "hours", "slow_limit", "max_seats"):
            fields[name].disabled = True
        self.leave_out("only_hosting", "listed", "minimum_kept", "starts_when_full", "starts_at")

    def fewest_players(self) -> int:
        return int(self.cleaned_data.get("table_size", super().fewest_players()))

    def values(self) -> dict[str, Any]:
        values = super().values()
        return values | {"max_seats": values["table_size"]}

    def save_to(self, event: Event) -> None:
        fields = self.cleaned_data | self.game_fields()
        names = {*OWN_FIELDS, *dealing.PASSED_ON}
        for name in names:
            setattr(event, name, fields[name])
        event.save(update_fields=names if event.pk else None)
        event.decks.set([fields["deck"], *fields["more_decks"]])


def initial_for(event: Event) -> dict[str, Any]:
    return {
        **event.options,
        **initial_for_table(Pace.LIVE, event.period, event.time_limit),
        **{name: getattr(event, name) for name in OWN_FIELDS},
        "deck": dealing.decks_of(event),
    }


def actions(*names: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(name, name) for name in names])


class StartForm(forms.Form):
    #: How many sittings the host's page knew of.
    sitting = forms.IntegerField()


class SteerForm(forms.Form):
    do = actions("pause", "resume", "move_on", "last_turn", "finish")


class MessageForm(forms.Form):
    message = LineField(max_length=200, error_messages={"required": _("Type a message first.")})


class ManageForm(forms.Form):
    do = actions("lock", "unlock", "new_screen_link", "erase")


class PeopleForm(forms.Form):
    do = actions("plan", "shuffle", "move", "remove")
    people: forms.Field = forms.ModelMultipleChoiceField(queryset=None, required=False)
    table = forms.IntegerField(min_value=1, max_value=MOST_PEOPLE, required=False)

    def __init__(self, data: QueryDict, event: Event) -> None:
        super().__init__(data)
        fields: Any = self.fields
        fields["people"].queryset = event.present
        fields["people"].error_messages["invalid_choice"] = _("One of them has left meanwhile.")

    def clean(self) -> dict[str, Any] | None:
        do, fields = self.cleaned_data.get("do"), self.cleaned_data
        if not self.errors and do in ("move", "remove") and not fields["people"]:
            raise forms.ValidationError(_("Tick someone first."))
        if not self.errors and do == "move" and not fields["table"]:
            raise forms.ValidationError(_("Choose a table first."))
        return super().clean()


class ConsentForm(forms.Form):
    do = actions("give", "withdraw")
    story = forms.IntegerField(min_value=1, max_value=2**62)
