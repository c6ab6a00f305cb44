"""The form that sets up a table, with its presets and its estimate of the game's length."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, cast

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField
from accounts.languages import spoken_languages
from accounts.languages.lists import quoted
from accounts.models import SiteRules, User
from lobby.decks.access import default_decks, usable_decks
from lobby.decks.mixing import mix
from lobby.decks.models import Deck
from lobby.engine.values import Pace
from lobby.games.durations import length_in_words
from lobby.games.forms.host import PaceForm, call_field, in_the_coming_year, moment_field
from lobby.games.models import Game
from lobby.games.registry import GameKind
from lobby.games.table import Table

from .actions.creating import create_table
from .deck_field import DecksField, split_decks

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DAY = 24 * 60
LIVE_LIMITS, SLOW_LIMITS = (15, 25, 40, 55, 85, 115), (7 * DAY, 14 * DAY, 28 * DAY, 56 * DAY)
USUAL_PLAYERS = 7
#: The fields of `Game` that the form has under the same names.
AS_THEY_ARE = ("name", "call_url", "listed", "minimum_kept", "starts_when_full", "starts_at")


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


def shares_kept() -> list[tuple[int, str]]:
    words = gettext("Players who have kept %(share)d%% of their deadlines")
    return [(0, gettext("Anyone")), *((share, words % {"share": share}) for share in (50, 75, 90))]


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
    deck = DecksField()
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
        help_text=_(
            "Otherwise it is only for people who have its link. "
            "Whoever joins sees its cards, your own decks’ too."
        ),
        required=False,
    )

    language = forms.ChoiceField(
        label=_("We speak"),
        choices=spoken_languages,
        required=False,
        help_text=_(
            "The bots, the shared screen and a chat app use it, if the site has it. "
            "Each player keeps their own."
        ),
    )
    starts_when_full = forms.BooleanField(
        label=_("Start by itself when every seat is taken"), required=False
    )
    starts_at = moment_field(
        _("Start by itself at"),
        _("Optional, in your own time zone. With too few players it starts when enough have come."),
    )
    minimum_kept = forms.TypedChoiceField(
        label=_("Who may join from the list"),
        help_text=_("Someone who is new, and has no record yet, always may."),
        choices=shares_kept,
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(
        self,
        data: QueryDict | None,
        kind: GameKind,
        initial: dict[str, Any] | None,
        host: User | None = None,
        *,
        also_offered: Sequence[Deck] = (),
    ) -> None:
        super().__init__(data, initial=initial)
        self.kind = kind
        self.options = kind.options_form(data, initial=initial)
        self.decks = usable_decks(host, kind.slug)
        if also_offered:
            self.decks |= Deck.objects.filter(pk__in=[deck.pk for deck in also_offered])
        fields: Any = self.fields
        fields["deck"].offer(self.decks, default_decks(self.decks))
        sizes = range(kind.rules.min_players, kind.rules.max_players + 1)
        fields["max_seats"].choices = [
            ("", gettext("As many as the cards allow")),
            *((size, size) for size in sizes),
        ]
        fields["language"].initial = host.language_code if host else settings.LANGUAGE_CODE
        self.host, self.seats_note, self.namesakes_note = host, "", ""
        if not SiteRules.current().public_list:
            self.leave_out("listed", "minimum_kept")

    def leave_out(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def clean_starts_at(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["starts_at"]
        kept = self.initial.get("starts_at")  # which may have passed, and has seconds
        if when and kept and abs(when - kept) < timedelta(minutes=1):
            return cast(datetime, kept)
        return in_the_coming_year(when)

    def clean(self) -> dict[str, Any] | None:
        if (decks := split_decks(self.cleaned_data)) and "max_seats" in self.cleaned_data:
            self.fit_seats_to(*decks)
        return super().clean()

    def preselect(self, deck_id: str) -> None:
        """Begin with this deck chosen, and the default ones too if it is too small by itself."""
        if deck := next((deck for deck in self.decks if str(deck.pk) == deck_id), None):
            is_enough = deck.needs.seats(mix([deck]).counts())
            self.initial["deck"] = [deck] if is_enough else [deck, *default_decks(self.decks)]

    def deck_choices(self) -> list[tuple[Deck, bool]]:
        """Each deck on offer, and whether it is chosen."""
        field: Any = self["deck"]
        chosen = {str(pk) for pk in field.value() or ()}
        return [(deck, str(deck.pk) in chosen) for deck in field.field.queryset]

    def fewest_players(self) -> int:
        return self.kind.rules.min_players

    def fit_seats_to(self, deck: Deck, *more_decks: Deck) -> None:
        mixed, asked = mix([deck, *more_decks]), self.cleaned_data["max_seats"]
        counts = mixed.counts()
        if names := list(dict.fromkeys(mixed.namesakes)):
            words = gettext(
                "Several cards are called %(names)s. One of each name is dealt, your own first."
            )
            shown = [quoted(name) for name in names[:5]] + ["…"] * (len(names) > 5)
            self.namesakes_note = words % {"names": ", ".join(shown)}
        if shortfall := deck.needs.shortfall(counts, self.fewest_players()):
            self.add_error("deck", shortfall)
            return
        most = deck.needs.seats(counts)
        self.cleaned_data["max_seats"] = min(asked or most, most)
        if most < (asked or self.kind.rules.max_players):
            words = ngettext(
                "There are cards for %(most)d player, so there is %(most)d seat.",
                "There are cards for %(most)d players, so there are %(most)d seats.",
                most,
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
        words = ngettext(
            "With %(players)d player, expect about %(turns)s and %(time)s.",
            "With %(players)d players, expect about %(turns)s and %(time)s.",
            players,
        )
        if limit and limit < time:
            words = gettext("A whole game is about %(turns)s. This one ends soon after %(limit)s.")
        return words % {
            "players": players,
            "turns": length.words,
            "time": length_in_words(round(time / unit) * unit),
            "limit": limit and length_in_words(limit),
        }

    def game_fields(self) -> dict[str, Any]:
        fields = self.cleaned_data
        return {
            "period": self.period(),
            "time_limit": self.time_limit(),
            "options": self.options.cleaned_data,
            "listed": fields.get("listed", False),
            "language": fields["language"] or self["language"].initial,
            "minimum_kept": fields.get("minimum_kept") or 0,
            "starts_when_full": fields.get("starts_when_full", False),
            "starts_at": fields.get("starts_at"),
            **{name: fields[name] for name in ("name", "max_seats", "pace", "call_url")},
        }

    def save(self, host: User) -> Game:
        fields = self.cleaned_data
        return create_table(
            self.kind,
            host,
            fields["deck"],
            more_decks=fields["more_decks"],
            seat_host=not fields["only_hosting"],
            **self.game_fields(),
        )


def initial_for_table(
    pace: str, period: timedelta | None, limit: timedelta | None
) -> dict[str, Any]:
    minutes = limit // timedelta(minutes=1) if limit else None
    field = "live_limit" if pace == Pace.LIVE else "slow_limit"
    return {**PaceForm.initial_for(pace, period), field: minutes}


class ChangeTableForm(TableForm):
    """The same choices, for a table that is gathering."""

    def __init__(self, data: QueryDict | None, table: Table, host: User) -> None:
        game, self.seated = table.game, len(table.seats)
        decks = table.decks
        initial = {
            **game.options,
            **initial_for_table(game.pace, game.period, game.time_limit),
            **{name: getattr(game, name) for name in AS_THEY_ARE},
            "language": game.language or host.language_code,
            "deck": decks,
        }
        # A table that is as large as its cards allow grows with them.
        if decks and game.max_seats < decks[0].needs.seats(mix(decks).counts()):
            initial["max_seats"] = game.max_seats
        super().__init__(data, table.kind, initial, host, also_offered=decks)
        self.leave_out("only_hosting", *(("listed", "minimum_kept") if game.group_kind else ()))

    def fewest_players(self) -> int:
        return max(super().fewest_players(), self.seated)
