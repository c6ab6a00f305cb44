"""The forms that add to a story which has been told."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField

from ..models import Reaction

TITLE_LIMIT = 100


class ReactionForm(forms.Form):
    """Its button says which way it goes, so that a press which is sent twice is not undone."""

    story = forms.IntegerField()
    give = forms.ChoiceField(choices=Reaction.Kind, required=False)
    withdraw = forms.ChoiceField(choices=Reaction.Kind, required=False)

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and bool(self.cleaned_data["give"]) == bool(
            self.cleaned_data["withdraw"]
        ):
            raise forms.ValidationError(_("Choose one reaction."))
        return super().clean()


class TitleForm(forms.Form):
    story = forms.IntegerField()
    title = LineField(max_length=TITLE_LIMIT, error_messages={"required": _("Type a title first.")})
