"""A game for people in one room, who share one device and need only their names."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.fields import LineField
from accounts.models import NAME_LIMIT, User
from lobby.engine.values import Pace
from lobby.games.models import Game, Seat
from lobby.games.player_names import told_apart
from lobby.games.registry import GameKind
from lobby.games.transaction.submit import submit

from .actions import gathering
from .actions.creating import create_table
from .setup import TableForm


class OneDeviceForm(TableForm):
    """A field for each seat, the decks, and the options that make sense on one device."""

    def __init__(self, data: QueryDict | None, kind: GameKind, user: User | None) -> None:
        super().__init__(data, kind, {"pace": Pace.LIVE.value, "minutes": 0}, user)
        assert kind.one_device is not None
        self.fixed_options = kind.one_device.options
        for name in self.fixed_options:
            self.options.fields.pop(name, None)
        for name, field in self.fields.items():
            field.disabled = name != "deck"
        self.seat_fields = [f"player{n}" for n in range(1, kind.rules.max_players + 1)]
        for number, name in enumerate(self.seat_fields, 1):
            label = _("Player %(number)d") % {"number": number}
            widget = forms.TextInput({"placeholder": label, "aria-label": label, "dir": "auto"})
            self.fields[name] = LineField(
                label=label, max_length=NAME_LIMIT, required=False, widget=widget
            )

    def name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seat_fields]

    def names(self) -> tuple[str, ...]:
        return told_apart(tuple(filter(None, map(self.cleaned_data.get, self.seat_fields))))

    def fewest_players(self) -> int:
        return max(super().fewest_players(), len(self.names()))

    def clean(self) -> dict[str, Any] | None:
        if len(self.names()) < (needed := self.kind.rules.min_players):
            words = ngettext(
                "Type at least %(needed)d name.",
                "Type at least %(needed)d names, one in each field.",
                needed,
            )
            raise forms.ValidationError(words, params={"needed": needed})
        return super().clean()

    @transaction.atomic
    def save(self, host: User) -> Game:
        """Create the table, and start it."""
        fields = self.game_fields()
        fields["options"] |= self.fixed_options
        game = create_table(
            self.kind,
            host,
            self.cleaned_data["deck"],
            more_decks=self.cleaned_data["more_decks"],
            seat_host=False,
            one_device=True,
            practice=True,
            has_chat=False,
            **fields,
        )
        for name in self.names():
            Seat.objects.create(game=game, nickname=name[:NAME_LIMIT], on_device=True)
        return submit(game.pk, gathering.begin).game
