from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField, ProseField
from lobby.decks.editions import Face
from lobby.engine.values import Move
from lobby.games.forms.moves import MoveForm, WritingForm
from lobby.games.table import Table

from .naming import card_named, card_named_in_full, suggest
from .rules import moves
from .rules.state import DEFAULT_SECONDS, MAX_SECONDS, MIN_SECONDS

PASSAGE_LIMIT, NAME_LIMIT = 1000, 100


class OptionsForm(forms.Form):
    themes = forms.BooleanField(
        label=_("Begin each story with a Theme"), initial=True, required=False
    )
    taking_turns = forms.BooleanField(
        label=_("Take turns to recall"),
        help_text=_("Harder: each names one card, with no discussion."),
        required=False,
    )
    whole_names = forms.BooleanField(
        label=_("Offer no names while typing"),
        help_text=_("Harder: only whole names count. Good for learning words."),
        required=False,
    )
    seconds = forms.IntegerField(
        label=_("Seconds to recall"),
        help_text=_("From 30 to 300."),
        min_value=MIN_SECONDS,
        max_value=MAX_SECONDS,
        initial=DEFAULT_SECONDS,
    )


class PassageForm(WritingForm):
    text = ProseField(max_length=PASSAGE_LIMIT, required=False)


def card_for(cards: Mapping[int, Face], typed: str, whole_names: bool = False) -> int:
    if card := (card_named_in_full if whole_names else card_named)(cards, typed):
        return card.id
    words = _("No card is called “%(name)s”. That is no mistake: try another word.")
    if whole_names:
        words = _("No card is called “%(name)s”. That is no mistake: type its whole name.")
    elif suggest(cards, typed):
        words = _("Which card do you mean by “%(name)s”? That is no mistake: tap one below.")
    raise forms.ValidationError(words, params={"name": typed})


class NameForm(MoveForm):
    """A card that was tapped, or else a typed name."""

    move_type = moves.Name
    card = forms.IntegerField(required=False)
    name = LineField(max_length=NAME_LIMIT, required=False)

    def __init__(self, data: QueryDict, table: Table) -> None:
        super().__init__(data, table)
        # An answer to an earlier card may be a retry, and is for the rules to refuse.
        is_current = data.get("step") == table.state.round.naming_step
        self.face_up = table.state.round.named if is_current else ()
        self.whole_names = table.state.options.whole_names
        proposed = {pick.card for pick in table.state.round.proposals}
        self.tappable = proposed if self.whole_names and is_current else self.cards

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return super().clean()
        tapped, typed = self.cleaned_data["card"], self.cleaned_data["name"]
        if tapped is None or (tapped in self.cards and tapped not in self.tappable):
            if not typed:
                raise forms.ValidationError(_("Type the card’s name first."))
            self.cleaned_data["card"] = card_for(self.cards, typed, self.whole_names)
        if self.cleaned_data["card"] in self.face_up:
            raise forms.ValidationError(
                _("“%(name)s” is face up already. That is no mistake: name the next card."),
                params={"name": self.cards[self.cleaned_data["card"]].name},
            )
        return super().clean()


class HandInForm(MoveForm):
    """A name that is still in the field goes on the list."""

    move_type = moves.HandIn
    name = LineField(max_length=NAME_LIMIT, required=False)

    def __init__(self, data: QueryDict, table: Table) -> None:
        super().__init__(data, table)
        self.whole_names = table.state.options.whole_names

    def clean(self) -> dict[str, Any] | None:
        typed = self.cleaned_data.get("name")
        self.cleaned_data["last"] = card_for(self.cards, typed, self.whole_names) if typed else None
        return super().clean()


class MarkForm(MoveForm):
    move_type = moves.Mark
    right = forms.TypedChoiceField(choices=[("yes", ""), ("no", "")], coerce=lambda v: v == "yes")


class BlankForm(MoveForm):
    def move(self) -> Move:
        return moves.Name(self.cleaned_data["step"], None)


MOVE_FORMS: dict[str, type[MoveForm]] = {
    "announce": PassageForm.of(moves.Announce),
    "turn": MoveForm.of(moves.TurnCard),
    "write": PassageForm.of(moves.Write),
    "more_time": MoveForm.of(moves.MoreTime),
    "end": MoveForm.of(moves.EndStory),
    "cover": MoveForm.of(moves.Cover),
    "start": MoveForm.of(moves.StartTimer),
    "name": NameForm,
    "flip": MoveForm.of(moves.Flip),
    "mark": MarkForm,
    "blank": BlankForm,
    "unlist": MoveForm.of(moves.Unlist),
    "hand_in": HandInForm,
}
