"""The form that sets up a table, with its presets and its estimate of the game's length."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField
from accounts.models import SiteRules, User
from lobby.decks.access import usable_decks
from lobby.decks.models import Deck
from lobby.engine.values import Pace
from lobby.games.durations import length_in_words
from lobby.games.forms.host import PaceForm, call_field
from lobby.games.models import Game
from lobby.games.registry import GameKind

from .actions.creating import create_table

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DAY = 24 * 60
LIVE_LIMITS, SLOW_LIMITS = (15, 25, 40, 55, 85, 115), (7 * DAY, 14 * DAY, 28 * DAY, 56 * DAY)
USUAL_PLAYERS = 7


def presets(kind: GameKind) -> dict[str, tuple[StrOrPromise, dict[str, Any]]]:
    return {
        "evening": (_("An evening together"), {}),
        "call": (_("45 minutes on a call"), {"minutes": 3, "live_limit": 40, **kind.short_options}),
        "month": (
            _("A slow game over a month"),
            {"pace": Pace.CORRESPONDENCE.value, "slow_limit": 28 * DAY},
        ),
    }


def limit_field(limits: tuple[int, ...]) -> forms.TypedChoiceField:
    def choices() -> list[tuple[int | str, str]]:
        after = gettext("After %(length)s")
        lengths = [(n, after % {"length": length_in_words(timedelta(minutes=n))}) for n in limits]
        return [("", gettext("When the game is won")), *lengths]

    return forms.TypedChoiceField(
        label=_("Play the last turn"), choices=choices, coerce=int, empty_value=None, required=False
    )


def default_options(kind: GameKind) -> dict[str, Any]:
    return {name: field.initial or False for name, field in kind.options_form().fields.items()}


class TableForm(PaceForm):
    name = LineField(
        label=_("Name of the table"),
        help_text=_("Optional. Up to 60 characters."),
        max_length=60,
        required=False,
    )
    live_limit = limit_field(LIVE_LIMITS)
    slow_limit = limit_field(SLOW_LIMITS)
    call_url = call_field()
    deck = forms.ModelChoiceField(Deck.objects.none(), label=_("Deck"), empty_label=None)
    max_seats = forms.TypedChoiceField(
        label=_("Seats"),
        help_text=_("You can start before they are all taken."),
        coerce=int,
        empty_value=None,
        required=False,
    )
    only_hosting = forms.BooleanField(label=_("I will host without playing"), required=False)
    listed = forms.BooleanField(
        label=_("List this table, so that anyone on this site can join"),
        help_text=_("Otherwise it is only for people who have its link."),
        required=False,
    )

    def __init__(
        self,
        data: QueryDict | None,
        kind: GameKind,
        initial: dict[str, Any] | None,
        host: User | None = None,
    ) -> None:
        super().__init__(data, initial=initial)
        self.kind = kind
        self.options = kind.options_form(data, initial=initial)
        self.decks = usable_decks(host, kind.slug)
        fields: Any = self.fields
        fields["deck"].queryset = self.decks
        sizes = range(kind.rules.min_players, kind.rules.max_players + 1)
        fields["max_seats"].choices = [
            ("", gettext("As many as the deck allows")),
            *((size, size) for size in sizes),
        ]
        fields["deck"].initial = self.decks.first()
        self.seats_note = ""
        if not SiteRules.current().public_list:
            del fields["listed"]

    def clean(self) -> dict[str, Any] | None:
        if (deck := self.cleaned_data.get("deck")) and "max_seats" in self.cleaned_data:
            self.fit_seats_to(deck)
        return super().clean()

    def fit_seats_to(self, deck: Deck) -> None:
        counts, asked = deck.counts(), self.cleaned_data["max_seats"]
        if shortfall := deck.needs.shortfall(counts, self.kind.rules.min_players):
            self.add_error("deck", shortfall)
            return
        most = deck.needs.seats(counts)
        self.cleaned_data["max_seats"] = min(asked or most, most)
        if most < (asked or self.kind.rules.max_players):
            words = gettext(
                "This deck has cards for %(most)d players, so there are %(most)d seats."
            )
            self.seats_note = words % {"most": most}

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.options.is_valid()])

    def values(self) -> dict[str, Any]:
        """What the form shows: for each field what was chosen if it is valid, or its default."""
        self.is_valid()
        both = (self, self.options)
        defaults = {field.name: field.initial for form in both for field in form}
        return defaults | {
            k: v for form in both for k, v in getattr(form, "cleaned_data", {}).items()
        }

    def time_limit(self) -> timedelta | None:
        values = self.values()
        minutes = values["live_limit" if values["pace"] == Pace.LIVE else "slow_limit"]
        return timedelta(minutes=minutes) if minutes else None

    def estimate(self) -> str:
        values, limit = self.values(), self.time_limit()
        players = min(values["max_seats"] or USUAL_PLAYERS, USUAL_PLAYERS)
        length = self.kind.length(values, players)
        live = values["pace"] == Pace.LIVE
        time, unit = (
            (length.live, timedelta(minutes=5)) if live else (length.slow, timedelta(days=1))
        )
        words = gettext("With %(players)d players, expect about %(turns)s and %(time)s.")
        if limit and limit < time:
            words = gettext("A whole game is about %(turns)s. This one ends soon after %(limit)s.")
        return words % {
            "players": players,
            "turns": length.words,
            "time": length_in_words(round(time / unit) * unit),
            "limit": limit and length_in_words(limit),
        }

    def save(self, host: User) -> Game:
        fields = self.cleaned_data
        return create_table(
            self.kind,
            host,
            fields["deck"],
            seat_host=not fields["only_hosting"],
            period=self.period(),
            time_limit=self.time_limit(),
            options=self.options.cleaned_data,
            listed=fields.get("listed", False),
            **{name: fields[name] for name in ("name", "max_seats", "pace", "call_url")},
        )
