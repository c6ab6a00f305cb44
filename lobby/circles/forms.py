from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField
from accounts.models import User
from lobby.games.registry import GameKind
from lobby.tables.setup import TableForm, initial_for_table

from . import games, members
from .models import Circle


class NameForm(forms.Form):
    name = LineField(label=_("Name of the circle"), max_length=60)


class ManageForm(forms.Form):
    """One of the owner's buttons, and the member that it is about, if any."""

    ACTIONS = ("monthly_on", "monthly_off", "new_season", "new_link", "hand_on", "remove", "delete")

    do = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    member = forms.IntegerField(min_value=1, max_value=2**62, required=False)


class UsualGameForm(TableForm):
    """A table's form, less what differs from game to game."""

    def __init__(self, data: QueryDict | None, circle: Circle, kind: GameKind, user: User) -> None:
        self.circle, decks = circle, games.decks_of(circle, kind)
        initial: dict[str, Any] = {
            **circle.options.get(kind.slug, {}),
            **initial_for_table(circle.pace, circle.period, circle.time_limit),
            "deck": decks,
            "call_url": circle.call_url,
            "language": circle.language or user.language_code,
        }
        super().__init__(data, kind, initial, user, also_offered=decks)
        self.leave_out("only_hosting", "listed", "minimum_kept", "starts_when_full", "starts_at")

    def save_as_usual(self) -> None:
        circle, fields, slug = self.circle, self.game_fields(), self.kind.slug
        with members.locked(circle):
            for name in games.USUAL:
                setattr(circle, name, fields[name])
            circle.kind_slug, circle.options = slug, circle.options | {slug: fields["options"]}
            circle.save()
            circle.decks.remove(*circle.decks.filter(game=slug))
            circle.decks.add(self.cleaned_data["deck"], *self.cleaned_data["more_decks"])
