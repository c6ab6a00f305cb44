import re
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField
from accounts.models import MailMode, User
from lobby.decks.models import Deck
from lobby.games.forms import PaceForm
from lobby.games.models import Game, Seat
from lobby.games.registry import GameKind


class TableForm(PaceForm):
    name = LineField(
        label=_("Name of the table"),
        help_text=_("Optional. Up to 60 characters."),
        max_length=60,
        required=False,
    )
    deck = forms.ModelChoiceField(Deck.objects.none(), label=_("Deck"), empty_label=None)
    max_seats = forms.TypedChoiceField(
        label=_("Seats"), help_text=_("You can start before they are all taken."), coerce=int
    )
    listed = forms.BooleanField(
        label=_("List this table, so that anyone on this site can join"),
        help_text=_("Otherwise it is only for people who have its link."),
        required=False,
    )

    def __init__(
        self, data: QueryDict | None, kind: GameKind, initial: dict[str, Any] | None = None
    ) -> None:
        super().__init__(data, initial=initial)
        self.kind = kind
        self.options = kind.options_form(data, initial=initial)
        self.decks = Deck.objects.filter(game=kind.slug, status=Deck.Status.PUBLISHED)
        fields: Any = self.fields
        fields["deck"].queryset = self.decks
        sizes = range(kind.rules.min_players, kind.rules.max_players + 1)
        fields["max_seats"].choices = [(size, size) for size in sizes]
        if deck := self.decks.first():
            fields["deck"].initial = deck
            fields["max_seats"].initial = deck.needs.seats(deck.counts())

    def clean(self) -> dict[str, Any] | None:
        deck, seats = self.cleaned_data.get("deck"), self.cleaned_data.get("max_seats")
        if deck and seats and (shortfall := deck.needs.shortfall(deck.counts(), seats)):
            self.add_error("max_seats", shortfall)
        return super().clean()

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.options.is_valid()])

    @transaction.atomic
    def save(self, host: User) -> Game:
        own = {
            name: self.cleaned_data[name]
            for name in ("name", "deck", "max_seats", "listed", "pace")
        }
        game = Game.objects.create(
            kind_slug=self.kind.slug,
            host=host,
            period=self.period(),
            options=self.options.cleaned_data,
            **own,
        )
        Seat.objects.create(game=game, user=host)
        return game


class StartForm(forms.Form):
    first = forms.IntegerField(required=False)


class ReachForm(forms.Form):
    mail_mode = forms.ChoiceField(
        label=_("How shall we tell you that it is your turn?"),
        help_text=_("This holds for all your tables. You can change it in Settings."),
        choices=MailMode.choices,
        widget=forms.RadioSelect,
        required=False,
    )


class InviteForm(forms.Form):
    addresses = forms.CharField(
        max_length=2000, error_messages={"required": _("Type an address first.")}
    )

    def clean_addresses(self) -> list[str]:
        # Also reads a pasted "Ana Lee <ana@example.org>".
        parts = re.split(r"[,;\n]", self.cleaned_data["addresses"].lower())
        addresses = [
            word for part in parts for word in re.findall(r"<(.*?)>", part) or part.split()
        ]
        for address in addresses:
            try:
                validate_email(address if len(address) <= 254 else "")
            except forms.ValidationError:
                words = _("“%(address)s” is not an email address. No invitation was sent.")
                raise forms.ValidationError(words, params={"address": address[:80]}) from None
        if not addresses:
            raise forms.ValidationError(self.fields["addresses"].error_messages["required"])
        return list(dict.fromkeys(addresses))
