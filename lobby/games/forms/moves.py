"""The base classes of the forms that a game has, one for each of its moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lobby.decks.editions import Face
from lobby.engine.values import Move


class AtTable(Protocol):
    """What these forms need of the `Table` that they are given."""

    @property
    def is_live(self) -> bool: ...
    @property
    def cards(self) -> Mapping[int, Face]: ...


@dataclass(frozen=True)
class Writing:
    """The story or passage that comes with a move, before it is stored as a `Text`."""

    body: str
    title: str = ""
    recording: str = ""  # its key


class MoveForm(forms.Form):
    """Reads a move from its fields, which are named as those of `move_type` are."""

    move_type: ClassVar[type[Move]]

    step = forms.CharField(
        max_length=40, error_messages={"required": _("This page is out of date. Please try again.")}
    )

    def __init__(self, data: QueryDict, table: AtTable) -> None:
        super().__init__(data)
        # Not the whole table, which a form's reference cycles would keep in memory.
        self.live, self.cards = table.is_live, table.cards

    @classmethod
    def of(cls, move_type: type[Move]) -> "type[MoveForm]":
        """This form, for a move that has no fields of its own."""
        return type(cls.__name__, (cls,), {"move_type": move_type})

    def move(self) -> Move:
        names = set(self.move_type.__struct_fields__) - {"text"}
        return self.move_type(**{name: self.cleaned_data[name] for name in names})

    def writing(self) -> Writing | None:
        return None


class WritingForm(MoveForm):
    """A move that brings a story or a passage. Subclasses add the field `text`, with its limit."""

    recording = forms.SlugField(required=False)
    may_be_told_aloud = True

    def clean(self) -> dict[str, Any] | None:
        aloud = self.may_be_told_aloud and self.live
        if not (
            self.errors or aloud or self.cleaned_data["text"] or self.cleaned_data["recording"]
        ):
            raise forms.ValidationError(_("Write or record something first."))
        return super().clean()

    def writing(self) -> Writing:
        fields = self.cleaned_data
        return Writing(fields["text"], fields.get("title", ""), fields["recording"])
