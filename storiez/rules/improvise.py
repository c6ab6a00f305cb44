"""Random legal moves for the simulator, by players who remember most cards."""

from random import Random

from . import moves, roles
from .moves import AnyMove
from .state import State

CHANCE_OF_ENDING = 0.2
# The chance that a place in the pile stumps the whole group, and that one player slips alone.
CHANCE_OF_HARD_CARD = 0.12
CHANCE_OF_SLIP = 0.05


def improvise(state: State, seat: int, text: int, rng: Random) -> AnyMove:
    offers = roles.offers(state, seat)
    if "end" in offers and ("turn" not in offers or rng.random() < CHANCE_OF_ENDING):
        return moves.EndStory(offers["end"])
    if "name" in offers:
        return moves.Name(offers["name"], remember(state, seat, rng))
    if "flip" in offers:
        return moves.Flip(offers["flip"])
    if "mark" in offers:
        return moves.Mark(offers["mark"], rng.random() > CHANCE_OF_HARD_CARD)
    if "announce" in offers:
        return moves.Announce(offers["announce"], text)
    if "write" in offers:
        return moves.Write(offers["write"], text)
    plain = (moves.Cover(""), moves.TurnCard(""), moves.StartTimer(""), moves.HandIn(""))
    return next(move.but(step=offers[move.kind]) for move in plain if move.kind in offers)


def remember(state: State, seat: int, rng: Random) -> int:
    round = state.round
    if round.proposals and rng.random() > CHANCE_OF_SLIP:
        return rng.choice(round.proposals).card
    mine = round.list_of(seat)
    place = len(mine.cards if mine else round.named)
    # Seeded by the pile, so that all find the same cards hard; else a large group never fails.
    hard = Random(f"{round.cards}:{place}").random() < CHANCE_OF_HARD_CARD
    if hard or rng.random() < CHANCE_OF_SLIP:
        return rng.choice(round.cards + state.subjects)
    return round.cards[place]
