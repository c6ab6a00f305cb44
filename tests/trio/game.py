from datetime import timedelta
from pathlib import Path

from django import forms

from lobby.engine.bots import Bot, Haste, Plan
from lobby.games.forms.moves import MoveForm
from lobby.games.registry import GameKind, Guidance, Length

from . import board
from .rules import RULES, PickCards, any_three


class OptionsForm(forms.Form):
    rounds = forms.IntegerField(min_value=1, max_value=30, initial=3)


class PickForm(MoveForm):
    move_type = PickCards
    cards = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data, table):
        super().__init__(data, table)
        self.fields["cards"].choices = [(card, card) for card in table.cards]

    def clean_cards(self):
        return tuple(self.cleaned_data["cards"])


def guide(view, names):
    return Guidance("Which three belong together?" if view.offers else "The others are choosing")


def length(options, players):
    rounds = options["rounds"]
    return Length(f"{rounds} rounds", rounds * timedelta(minutes=1), rounds * timedelta(days=1))


TRIO = GameKind(
    slug="trio",
    name="Trio",
    tagline="Pick the three cards that the others will pick.",
    rules=RULES,
    bot=Bot(
        haste=lambda view, bots: Haste.USUAL,
        plan=lambda sight, rng: Plan(any_three(sight.view.offers["pick"], sight.view.laid, rng)),
    ),
    options_form=OptionsForm,
    short_options={"rounds": 2},
    practice_options={},
    practice_players=3,
    length=length,
    true_stories=False,
    move_forms={"pick": PickForm},
    guide=guide,
    regions=board.build,
    filters={"card_names": board.card_names},
    wants={"pick": "Pick three cards."},
    refusals={"not_three": "Pick exactly three of these cards.", "stale": "That round is over."},
    silences={},
    draft_slot=lambda view: None,
    card_kinds={"": "cards"},
    starter_folder=Path(__file__).parent / "cards",
    showcase=("red.svg", "green.svg", "blue.svg"),
    stylesheets=("trio/trio.css",),
)
