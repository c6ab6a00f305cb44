"""The field in which a host chooses decks by their pictures."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from lobby.decks.access import with_covers
from lobby.decks.models import Deck


class DecksField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Its template, tables/deck_picker.html, shows each deck as a fan of its first cards."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {
        "required": _("Choose at least one deck."),
        "invalid_choice": _("One of those decks is no longer on offer."),
    }

    def __init__(self) -> None:
        super().__init__(Deck.objects.none(), label=_("Decks"))

    def offer(self, decks: QuerySet[Deck], chosen: Sequence[Deck]) -> None:
        self.queryset, self.initial = with_covers(decks), list(chosen)

    def clean(self, value: Any) -> Any:
        if any(len(str(pk)) > 18 for pk in value or ()):  # SQLite would overflow
            raise forms.ValidationError(self.error_messages["invalid_choice"])
        return list(super().clean(value))


def split_decks(cleaned_data: dict[str, Any]) -> list[Deck]:
    """Leave a form's first deck in `deck` and the others in `more_decks`, as `Game` has them."""
    decks: list[Deck] = cleaned_data.get("deck", [])
    if decks:
        cleaned_data.update(deck=decks[0], more_decks=decks[1:])
    return decks
