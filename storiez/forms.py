from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField, ProseField
from lobby.engine.values import Move
from lobby.games.forms import MoveForm, WritingForm

from .naming import card_named, suggest
from .rules import moves
from .rules.state import DEFAULT_SECONDS, MAX_SECONDS, MIN_SECONDS

PASSAGE_LIMIT = 1000


class OptionsForm(forms.Form):
    themes = forms.BooleanField(
        label=_("Begin each story with a Theme"), initial=True, required=False
    )
    taking_turns = forms.BooleanField(
        label=_("Take turns to recall"),
        help_text=_("Harder: each names one card, with no discussion."),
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


class NameForm(MoveForm):
    """A card that was tapped, or else a typed name."""

    move_type = moves.Name
    card = forms.IntegerField(required=False)
    name = LineField(max_length=100, required=False)

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and self.cleaned_data["card"] is None:
            typed = self.cleaned_data["name"]
            if not typed:
                raise forms.ValidationError(_("Type the card’s name first."))
            if not (card := card_named(self.cards, typed)):
                words = _("No card is called “%(name)s”. That is no mistake: try another word.")
                if suggest(self.cards, typed):
                    words = _("“%(name)s” is not a whole name. That is no mistake: tap one below.")
                raise forms.ValidationError(words, params={"name": typed})
            self.cleaned_data["card"] = card.id
        return super().clean()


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
    "blank": BlankForm,
    "unlist": MoveForm.of(moves.Unlist),
    "hand_in": MoveForm.of(moves.HandIn),
}
