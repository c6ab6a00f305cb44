from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField, ProseField
from lobby.engine.values import Move
from lobby.games.forms.moves import MoveForm, WritingForm
from lobby.games.forms.responses import TITLE_LIMIT

from .rules import moves
from .rules.state import DEFAULT_TARGET, MAX_TARGET, MIN_TARGET, Choice, Ending, Side

STORY_LIMIT = 5000


class OptionsForm(forms.Form):
    ending = forms.ChoiceField(
        label=_("End of the game"),
        choices=[
            (Ending.TARGET.value, _("When someone reaches the target")),
            (Ending.EVERYONE.value, _("When everyone has told one story")),
        ],
        initial=Ending.TARGET.value,
    )
    target = forms.IntegerField(
        label=_("Target"),
        help_text=_("Points, from 5 to 30."),
        min_value=MIN_TARGET,
        max_value=MAX_TARGET,
        initial=DEFAULT_TARGET,
    )


def card_field() -> forms.IntegerField:
    return forms.IntegerField(error_messages={"required": _("Choose a card first.")})


class StoryForm(WritingForm):
    title = LineField(max_length=TITLE_LIMIT, required=False)
    text = ProseField(max_length=STORY_LIMIT, required=False)


class TellForm(StoryForm):
    move_type = moves.Tell
    #: The page sends this. A program that tells aloud with no title may go on doing so.
    ask_for_title = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any] | None:
        cleaned, fields = super().clean(), self.cleaned_data
        is_blank = not any(fields.get(name) for name in ("text", "title", "recording"))
        if is_blank and fields["ask_for_title"] and not self.errors:
            raise forms.ValidationError(_("Told it aloud? Give it a one-line title first."))
        return cleaned


class ClaimAndTellForm(StoryForm):
    move_type = moves.Claim
    may_be_told_aloud = False
    card = card_field()


class PrepareForm(StoryForm):
    move_type = moves.Prepare
    may_be_told_aloud = False
    card = card_field()

    def move(self) -> Move:
        return super().move().but(step=moves.ANY_TURN)


class ReviseForm(StoryForm):
    """A change to a ready story, which stays on its card whichever one is chosen in the hand."""

    may_be_told_aloud = False
    ready_card = card_field()

    def move(self) -> Move:
        return moves.Prepare(moves.ANY_TURN, self.cleaned_data["ready_card"])


class CardForm(MoveForm):
    card = card_field()


class ChooseForm(MoveForm):
    move_type = moves.Choose
    guessing = forms.TypedChoiceField(choices=[(side.value, side) for side in Side], coerce=Side)


class VoteForm(MoveForm):
    """No choice withdraws the ballot."""

    move_type = moves.Vote
    choice = forms.TypedChoiceField(
        choices=[(choice.value, choice) for choice in Choice],
        coerce=Choice,
        empty_value=None,
        required=False,
    )


class TakeBackForm(MoveForm):
    def move(self) -> Move:
        return moves.Add(self.cleaned_data["step"], None)


class UnprepareForm(MoveForm):
    def move(self) -> Move:
        return moves.Prepare(moves.ANY_TURN, None)


MOVE_FORMS: dict[str, type[MoveForm]] = {
    "claim": CardForm.of(moves.Claim),
    "claim_and_tell": ClaimAndTellForm,
    "tell": TellForm,
    "more_time": MoveForm.of(moves.MoreTime),
    "judge": MoveForm.of(moves.ClaimJudge),
    "choose": ChooseForm,
    "add": CardForm.of(moves.Add),
    "take_back": TakeBackForm,
    "guess": CardForm.of(moves.Guess),
    "vote": VoteForm,
    "prepare": PrepareForm,
    "revise": ReviseForm,
    "unprepare": UnprepareForm,
}
