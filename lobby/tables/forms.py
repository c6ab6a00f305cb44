import re
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import guests
from accounts.fields import ProseField
from accounts.forms import NameForm
from accounts.models import MailMode
from accounts.signin.addresses import LONGEST, check_free
from lobby.decks.access import usable_decks
from lobby.games.forms.host import SeatForm
from lobby.games.models import Game

from .deck_field import DecksField, split_decks


class StartForm(forms.Form):
    first = forms.IntegerField(required=False)


class ReplaceForm(SeatForm):
    """With no latecomer, a bot takes the seat."""

    latecomer = forms.IntegerField(required=False)


class ClaimAnswerForm(forms.Form):
    """With no seat, the claim is declined."""

    claim = forms.IntegerField(min_value=1, max_value=2**62)
    seat = forms.IntegerField(min_value=1, required=False)


class FillSeatForm(SeatForm):
    by = forms.ChoiceField(choices=[(who, who) for who in ("bot", "anyone")])


class DeckForm(forms.Form):
    """Changes a table's decks alone."""

    deck = DecksField()

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        super().__init__(data)
        self.decks = usable_decks(game.host, game.kind_slug)
        fields: Any = self.fields
        fields["deck"].offer(self.decks, game.chosen_decks())

    def clean(self) -> dict[str, Any] | None:
        split_decks(self.cleaned_data)
        return super().clean()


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
                validate_email(address if len(address) <= LONGEST else "")
            except forms.ValidationError:
                words = _("“%(address)s” is not an email address. No invitation was sent.")
                raise forms.ValidationError(words, params={"address": address[:80]}) from None
        if not addresses:
            raise forms.ValidationError(self.fields["addresses"].error_messages["required"])
        return list(dict.fromkeys(addresses))


class GuestForm(NameForm):
    email = forms.EmailField(
        label=_("Your email, to be told when it is your turn"),
        help_text=_("Optional. The other players never see it."),
        max_length=LONGEST,
        required=False,
    )
    key = forms.CharField(required=False, initial=guests.new_key, widget=forms.HiddenInput)
    # The answer to a question about who they are, if the page has had to ask.
    who = forms.ChoiceField(choices=[(who, who) for who in ("same", "other")], required=False)

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        check_free(email)
        return email

    def return_key(self) -> str:
        key, name = self.cleaned_data["key"], self.cleaned_data["name"]
        return guests.key_from(key or guests.new_key(), name)


class ItemForm(forms.Form):
    """Names one story, message, player or card."""

    what = forms.ChoiceField(choices=[(what, what) for what in ("text", "message", "name", "card")])
    id = forms.IntegerField(min_value=1, max_value=2**62)
    reason = ProseField(max_length=500, required=False)
