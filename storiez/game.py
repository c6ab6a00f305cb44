"""Storiez as the site needs it."""

from pathlib import Path

from django.utils.translation import gettext_lazy as _

from lobby.games.registry import GameKind

from . import forms, guidance, naming, wording
from .rules import RULES
from .rules.state import SUBJECT, THEME
from .rules.views import View


def draft_slot(view: View) -> str | None:
    slots = (f"{kind}-{view.offers[kind]}" for kind in ("announce", "write") if kind in view.offers)
    return next(slots, None)


STORIEZ = GameKind(
    slug="storiez",
    name="Storiez",
    tagline=_("Invent a tale together, card by card, then try to remember it against the clock."),
    rules=RULES,
    options_form=forms.OptionsForm,
    move_forms=forms.MOVE_FORMS,
    guide=guidance.guide,
    wants=wording.WANTS,
    refusals=wording.REFUSALS,
    silences=wording.SILENCES,
    draft_slot=draft_slot,
    suggest=naming.suggest,
    first_player_question=_("Who goes first? By custom, the oldest player."),
    card_kinds={SUBJECT: _("Subjects"), THEME: _("Themes")},
    named_kind=SUBJECT,
    starter_folder=Path(__file__).parent / "cards",
    showcase=("subject-dragon.svg", "subject-cake.svg", "subject-pirate.svg"),
)
