"""Trio's rules, joined to the site as release 0.1.0's "Adding a game" says. It must not change."""

from datetime import timedelta
from pathlib import Path

from django import forms
from django.apps import AppConfig


class OldGameConfig(AppConfig):
    name = "tests.released.old_game"

    def ready(self):
        from lobby.engine.bots import Bot
        from lobby.games.forms import MoveForm
        from lobby.games.registry import GameKind, Guidance, Length, register
        from tests.trio import rules

        class PickForm(MoveForm):
            def move(self):
                cards = tuple(int(card) for card in self.data["cards"].split())
                return rules.PickCards(self.cleaned_data["step"], cards)

        kind = GameKind(
            slug="old_trio",
            name="Old Trio",
            tagline="As it was.",
            rules=rules.RULES,
            bot=Bot(haste=lambda view, bots: None, plan=None),
            options_form=forms.Form,
            short_options={},
            practice_options={},
            practice_players=2,
            length=lambda options, players: Length("3 rounds", timedelta(1), timedelta(3)),
            true_stories=False,
            move_forms={"pick": PickForm},
            guide=lambda view, names: Guidance("Pick"),
            filters={"spaced": lambda ids: " ".join(map(str, ids))},
            wants={"pick": "Pick three cards."},
            refusals={"not_three": "Three, please."},
            silences={},
            draft_slot=lambda view: "note",
            card_kinds={"": "cards"},
            starter_folder=Path(rules.__file__).parents[1] / "cards",
            showcase=("red.svg",),
        )
        register(kind)
