"""Forms that confirm an action whose consequences are worked out when the page is drawn."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


def fingerprint(sentences: Sequence[str]) -> str:
    """A hash of some consequences, which a confirmation sends back to show what was agreed to."""
    return hashlib.sha256("\n".join(sentences).encode()).hexdigest()[:16]


def has_changed(sentences: Sequence[str], agreed: str) -> bool:
    """Whether an action would now cost something other than its page said."""
    return bool(agreed and sentences) and fingerprint(sentences) != agreed


class ConfirmationForm(forms.Form):
    """Asks again if the consequences are no longer those that were shown."""

    def __init__(self, *args: Any, consequences: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.consequences, self.foreseen = consequences, fingerprint(consequences)

    def clean(self) -> dict[str, Any] | None:
        if has_changed(self.consequences, self.data.get("foreseen", "")):
            raise forms.ValidationError(
                _("Your tables have changed meanwhile, so nothing was done. Please look again.")
            )
        return super().clean()
