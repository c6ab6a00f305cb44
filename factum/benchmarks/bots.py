"""How well bots match cards to stories, on tables of five starter cards."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files as package_files
from random import Random
from typing import Any

from factum.bot import files
from factum.bot.choosing import Deck, best_fit
from factum.rules.state import HAND_SIZE, TABLE_SIZE

DECOYS = TABLE_SIZE - 1
Told = Sequence[tuple[int, str]]  # each story with its card


def chosen(story: str, real: int, bots: int, deck: Deck, rng: Random) -> str:
    """Lay a table on which so many decoys come from bots' hands, and say what a bot guesses."""
    others = [card for card in deck if card != real]
    rng.shuffle(others)
    hands = [[others.pop() for _ in range(HAND_SIZE)] for _ in range(bots)]
    origins = {real: "real"}
    origins |= {best_fit(story, hand, deck, rng): "bot" for hand in hands}
    origins |= dict.fromkeys(others[: DECOYS - bots], "random")
    return origins[best_fit(story, list(origins), deck, rng)]


def figures(told: Told, deck: Deck, tables: int, rng: Random) -> dict[str, float]:
    def share(bots: int) -> dict[str, float]:
        counts = Counter(
            chosen(story, card, bots, deck, rng) for card, story in told for _ in range(tables)
        )
        return {origin: counts[origin] / counts.total() for origin in ("real", "bot", "random")}

    half = DECOYS // 2
    mixed = share(half)
    return {
        "stories": len(told),
        "found_among_random_decoys": round(share(0)["real"], 3),
        "found_among_mixed_decoys": round(mixed["real"], 3),
        "found_among_bots_decoys": round(share(DECOYS)["real"], 3),
        "votes_for_each_bots_decoy": round(mixed["bot"] / half, 3),
        "votes_for_each_random_decoy": round(mixed["random"] / half, 3),
    }


def fresh(style: str) -> dict[str, str]:
    file = package_files("factum.benchmarks") / f"{style}_stories.toml"
    return tomllib.loads(file.read_text("utf-8"))


def measure(tables: int = 50, seed: int = 0) -> dict[str, Any]:
    """`tables` are laid for each story and each kind of table."""
    deck = dict(enumerate(files.starter_cards()))
    ids = {card.slug: number for number, card in deck.items()}
    bank = files.table("stories")["cards"]
    sets = {
        "bots_stories": [(ids[slug], story) for slug in bank for story in bank[slug]],
        "plain_stories": [(ids[slug], story) for slug, story in fresh("plain").items()],
        "oblique_stories": [(ids[slug], story) for slug, story in fresh("oblique").items()],
    }
    results = {name: figures(told, deck, tables, Random(seed)) for name, told in sets.items()}
    return {"chance": 1 / TABLE_SIZE, **results}
