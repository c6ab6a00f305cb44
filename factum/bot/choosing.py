"""Matching cards to a story: decoys, guesses and the judge's choice."""

from collections.abc import Mapping, Sequence
from random import Random

from lobby.engine.bots import CardWords

from .meaning import fit

# Enough to make bots differ over a close call, and to choose by lot when nothing fits.
WHIM = 0.02
# The table's decoys are about as strong as the best of so many cards from the deck.
RIVALS = 10

Deck = Mapping[int, CardWords]


def best_fit(
    story: str, among: Sequence[int], deck: Deck, rng: Random, language: str = "en"
) -> int:
    return max(among, key=lambda card: fit(story, deck[card], language) + rng.gauss(0, WHIM))


def worth_guessing(
    story: str, real: int, hand: Sequence[int], deck: Deck, rng: Random, language: str = "en"
) -> bool:
    """Whether a judge should take the guess: the card is easy, and they hold no better decoy."""
    fits = {card: fit(story, words, language) for card, words in deck.items()}
    if not any(fits.values()):
        return rng.random() < 0.5
    if any(fits[card] > fits[real] for card in hand):
        return False
    beaten = sum(other < fits[real] for other in fits.values()) / (len(fits) - 1)
    return beaten**RIVALS > 0.5
