"""The forms about a deck as a whole."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.fields import LineField
from accounts.models import NAME_LIMIT, User

from .models import Deck
from .needs import game_choices


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    """A deck's name, which no other deck of its owner's, or of the site's, may have."""

    name = LineField(label=pgettext_lazy("of a card or deck", "Name"), max_length=80)

    class Meta:
        model = Deck
        fields = ["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = Deck.objects.filter(owner=self.instance.owner_id).exclude(pk=self.instance.pk)
        if others.filter(name=name).exists():
            raise forms.ValidationError(_("A deck with this name already exists."))
        return name


class NewDeckForm(NameForm):
    game = forms.ChoiceField(
        label=_("For which game?"), choices=game_choices, widget=forms.RadioSelect
    )

    class Meta(NameForm.Meta):
        fields = ["name", "game"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["game"] = game_choices()[0][0]
        self.fields["name"].widget.attrs["placeholder"] = _("Our summer, or Week 3 words")


class SharingForm(forms.Form):
    """Changes one of the two ways in which a private deck is open to others."""

    do = forms.ChoiceField(
        choices=[(do, do) for do in ("open_link", "close_link", "show_in_books", "hide_in_books")]
    )


class OwnerForm(forms.Form):
    owner = forms.EmailField(label=_("Its owner’s email address"))

    def clean_owner(self) -> User:
        owner = User.objects.filter(
            email=self.cleaned_data["owner"].lower(), is_active=True
        ).first()
        if owner is None:
            raise forms.ValidationError(_("No account on this site has that address."))
        return owner


class ContributorForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        help_text=_("It is shown with the photos that you send."),
        max_length=NAME_LIMIT,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
