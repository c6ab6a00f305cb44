"""How often bots recall a whole story, by its length, in live rounds played by the real rules."""

from random import Random
from typing import Any

from lobby.engine.bots import Sight
from lobby.engine.contract import Json
from lobby.engine.simulator import numbered_deck
from lobby.engine.values import Pace, Setup, Value
from storiez.bot import BOT
from storiez.rules import RULES
from storiez.rules.moves import EndStory, TurnCard
from storiez.rules.state import SUBJECT, Stage

LENGTHS = (3, 5, 7, 10, 15)
RECALLERS = (1, 3, 7)


class Subject(Value, frozen=True):
    name: str
    description: str = ""
    kind: str = SUBJECT


def recalls(length: int, recallers: int, rng: Random) -> bool:
    cards = numbered_deck({SUBJECT: RULES.full_deck[SUBJECT]})
    deck = {card.id: Subject(str(card.id)) for card in cards}
    bots = frozenset(range(recallers + 1))
    state = RULES.start(Setup(len(bots), Pace.LIVE, cards), rng)
    memories: dict[int, Json] = {seat: {} for seat in bots}
    move: Any
    while not state.history:
        views = {seat: RULES.view(state, seat) for seat in sorted(bots)}
        memories = {seat: BOT.remember(memories[seat], view, rng) for seat, view in views.items()}
        seat = rng.choice([seat for seat, view in views.items() if BOT.haste(view, bots)])
        if state.round.stage is Stage.TURN:
            move = (TurnCard if len(state.round.pile) < length else EndStory)(state.round.turn_step)
        else:
            sight = Sight(view=views[seat], cards=deck, texts={}, bots=bots, memory=memories[seat])
            move = BOT.plan(sight, rng).move
        state = RULES.apply(state, seat, move, rng)
    return state.history[0].recalled


def recall_rate(length: int, recallers: int, rounds: int, rng: Random) -> float:
    return round(sum(recalls(length, recallers, rng) for _ in range(rounds)) / rounds, 3)


def measure(rounds: int = 200, seed: int = 0) -> dict[str, Any]:
    rng = Random(seed)
    return {
        f"recalled_by_{recallers}": {
            f"{length}_cards": recall_rate(length, recallers, rounds, rng) for length in LENGTHS
        }
        for recallers in RECALLERS
    }
