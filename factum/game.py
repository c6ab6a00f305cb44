"""Factum as the site needs it."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, ngettext

from lobby.decks.needs import StarterDeck
from lobby.games.registry import GameKind, Length

from . import board, filters, forms, guidance, honours, steering, summary, wording
from .bot import BOT
from .one_device import ONE_DEVICE
from .rules import RULES
from .rules.moves import ANY_TURN, Prepare
from .rules.state import Ending
from .rules.views import View

TURNS_A_POINT = 13 / 15


def length(options: Mapping[str, Any], players: int) -> Length:
    everyone = options["ending"] == Ending.EVERYONE
    turns = players if everyone else round(options["target"] * TURNS_A_POINT)
    words = ngettext("%d turn", "%d turns", turns) % turns
    return Length(words, live=turns * timedelta(minutes=5), slow=turns * timedelta(hours=36))


def draft_slot(view: View) -> str | None:
    can_write = "tell" in view.offers or "prepare" in view.offers
    return f"story-{view.my_stories}" if can_write else None


def take_back(view: View, text_id: int) -> Prepare | None:
    is_ready = view.prepared and view.prepared.story == text_id and view.prepared.card
    return Prepare(ANY_TURN, None) if is_ready and "prepare" in view.offers else None


FACTUM = GameKind(
    slug="factum",
    name="Factum",
    tagline=_(
        "Tell a true story that a picture brings to mind, and bluff about which picture it was."
    ),
    rules=RULES,
    bot=BOT,
    short_options={"ending": Ending.EVERYONE.value},
    practice_options={"target": 10},
    practice_players=4,
    length=length,
    true_stories=True,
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
    draft_slot=draft_slot,
    take_back=take_back,
    cards_in=lambda shown: shown.cards,
    moving_on=steering.moving_on,
    foresee=steering.foresee,
    honours=honours.honours,
    one_device=ONE_DEVICE,
    card_kinds={"": _("cards")},
    starter_translations=Path(__file__).parent / "locale",
    starter_folder=Path(__file__).parent / "cards",
    more_starters=[
        StarterDeck(
            "second", gettext_noop("Factum: stranger days"), Path(__file__).parent / "second_deck"
        )
    ],
    showcase=("door-in-the-snow.svg", "tea-with-a-bear.svg", "the-big-one.svg"),
    preview="factum/preview.jpg",
    stylesheets=("factum/factum.css", "factum/reveal.css"),
)
