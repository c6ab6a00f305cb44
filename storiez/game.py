"""Storiez as the site needs it."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, ngettext

from lobby.decks.needs import StarterDeck
from lobby.games.registry import GameKind, Length

from . import board, filters, forms, guidance, honours, naming, steering, summary, wording
from .answers import answers
from .bot import BOT
from .one_device import ONE_DEVICE
from .rules import RULES
from .rules.state import SUBJECT, THEME
from .rules.views import View

ROUNDS = 6


def length(options: Mapping[str, Any], players: int) -> Length:
    words = ngettext("%d round", "%d rounds", ROUNDS) % ROUNDS
    return Length(words, live=ROUNDS * timedelta(minutes=7), slow=ROUNDS * timedelta(days=3))


def draft_slot(view: View) -> str | None:
    slots = (f"{kind}-{view.offers[kind]}" for kind in ("announce", "write") if kind in view.offers)
    return next(slots, None)


STORIEZ = GameKind(
    slug="storiez",
    name="Storiez",
    tagline=_("Invent a tale together, card by card, then try to remember it against the clock."),
    rules=RULES,
    bot=BOT,
    short_options={},
    practice_options={},
    practice_players=3,
    length=length,
    true_stories=False,
    options_form=forms.OptionsForm,
    move_forms=forms.MOVE_FORMS,
    guide=guidance.guide,
    regions=board.build,
    summarise=summary.summarise,
    recap=summary.recap,
    time_to_watch=summary.time_to_watch,
    has_example=True,
    filters=filters.FILTERS,
    wants=wording.WANTS,
    refusals=wording.REFUSALS,
    silences=wording.SILENCES,
    hidden_chat_note=_("What was said during this story is hidden until the recall is over."),
    draft_slot=draft_slot,
    suggest=naming.suggest,
    suggests=lambda options: not options.get("whole_names"),
    cards_in=lambda shown: shown.cards,
    moving_on=steering.moving_on,
    foresee=steering.foresee,
    honours=honours.honours,
    one_device=ONE_DEVICE,
    answers=answers,
    first_player_question=_("Who goes first? By custom, the oldest player."),
    card_kinds={SUBJECT: _("Subjects"), THEME: _("Themes")},
    named_kind=SUBJECT,
    card_shapes={SUBJECT: (400, 400), THEME: (560, 400)},
    starter_translations=Path(__file__).parent / "locale",
    starter_folder=Path(__file__).parent / "cards",
    more_starters=[
        StarterDeck(
            "second", gettext_noop("Storiez: plot twists"), Path(__file__).parent / "second_deck"
        )
    ],
    showcase=("subject-dragon.svg", "subject-cake.svg", "subject-pirate.svg"),
    preview="storiez/preview.jpg",
    stylesheets=("storiez/storiez.css",),
    scripts=("storiez/answers.js",),
)
