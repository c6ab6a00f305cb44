"""Factum as the site needs it."""

from pathlib import Path

from django.utils.translation import gettext_lazy as _

from lobby.games.registry import GameKind

from . import forms, guidance, wording
from .rules import RULES
from .rules.views import View


def draft_slot(view: View) -> str | None:
    can_write = "tell" in view.offers or "prepare" in view.offers
    return f"story-{view.my_stories}" if can_write else None


FACTUM = GameKind(
    slug="factum",
    name="Factum",
    tagline=_(
        "Tell a true story that a picture brings to mind, and bluff about which picture it was."
    ),
    rules=RULES,
    options_form=forms.OptionsForm,
    move_forms=forms.MOVE_FORMS,
    guide=guidance.guide,
    wants=wording.WANTS,
    refusals=wording.REFUSALS,
    silences=wording.SILENCES,
    draft_slot=draft_slot,
    card_kinds={"": _("cards")},
    starter_folder=Path(__file__).parent / "cards",
    showcase=("door-in-the-snow.svg", "tea-with-a-bear.svg", "the-big-one.svg"),
)
