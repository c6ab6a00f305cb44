"""What a bot keeps of a round, and what slips its mind."""

from collections.abc import Sequence
from random import Random

import msgspec

from lobby.engine.contract import Json
from lobby.engine.values import Value, put
from storiez.rules.state import TELLING, Stage
from storiez.rules.views import View

LAPSE_PER_CARD = 0.02
LAPSE_AT_THE_ENDS = 0.3  # against 1.3 in the middle
WORST_LAPSE = 0.6
# A card that slips one mind tends to slip others. Without this, a big team would never lose.
SHARED_LAPSES = 0.6


class Memory(Value, frozen=True):
    round: int = 0
    cards: tuple[int | None, ...] = ()  # by place; None was not seen, or is forgotten
    had_a_go: tuple[int, ...] = ()
    faded: bool = False
    passages: tuple[int, ...] = ()  # the ids of those that it was shown


def load(stored: Json) -> Memory:
    return msgspec.convert(stored, Memory)


def passages_read(stored: Json) -> tuple[int, ...]:
    return load(stored).passages


def remember(stored: Json, view: View, rng: Random) -> Json:
    memory = load(stored)
    if memory.round != view.number:
        memory = Memory(view.number)
    cards = memory.cards + (None,) * (view.count - len(memory.cards))
    if view.top is not None:
        cards = put(cards, view.count - 1, view.top)
    if view.catch_up:
        cards = put(cards, view.catch_up.place - 1, view.catch_up.passage.card)
    shown = view.catch_up.passage if view.catch_up else view.latest
    if shown and shown.text is not None and shown.text not in memory.passages:
        memory = memory.but(passages=(*memory.passages, shown.text))
    if view.stage is Stage.TURN and view.active not in memory.had_a_go:
        memory = memory.but(had_a_go=(*memory.had_a_go, view.active))
    # Only now are the story's length and its middle known.
    if view.stage not in TELLING and not view.catch_up and not memory.faded:
        memory, cards = memory.but(faded=True), fade(cards, rng)
    lists = {"cards": cards, "had_a_go": memory.had_a_go, "passages": memory.passages}
    return {**msgspec.to_builtins(memory), **{name: list(items) for name, items in lists.items()}}


def chance_of_lapse(place: int, length: int) -> float:
    along = place / max(1, length - 1)
    depth = LAPSE_AT_THE_ENDS + 4 * along * (1 - along)
    return min(WORST_LAPSE, LAPSE_PER_CARD * (length - 1) * depth)


def fade(cards: Sequence[int | None], rng: Random) -> tuple[int | None, ...]:
    alike = Random(str(list(cards)))  # the same for all who saw this story

    def slips(place: int) -> bool:
        shared, own = alike.random(), rng.random()
        draw = shared if rng.random() < SHARED_LAPSES else own
        return draw < chance_of_lapse(place, len(cards))

    return tuple(None if slips(place) else card for place, card in enumerate(cards))
