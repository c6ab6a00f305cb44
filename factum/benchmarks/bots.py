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


def chosen(story: str, real: int, bots: int, deck: Deck, rng: Random, language: str = "en") -> str:
    """Lay a table on which so many decoys come from bots' hands, and say what a bot guesses."""
    others = [card for card in deck if card != real]
    rng.shuffle(others)
    hands = [[others.pop() for _ in range(HAND_SIZE)] for _ in range(bots)]
    origins = {real: "real"}
    origins |= {best_fit(story, hand, deck, rng, language): "bot" for hand in hands}
    origins |= dict.fromkeys(others[: DECOYS - bots], "random")
    return origins[best_fit(story, list(origins), deck, rng, language)]


def figures(
    told: Told, deck: Deck, tables: int, rng: Random, language: str = "en"
) -> dict[str, float]:
    def share(bots: int) -> dict[str, float]:
        counts = Counter(
            chosen(story, card, bots, deck, rng, language)
            for card, story in told
            for _ in range(tables)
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


def fresh(style: str, language: str = "en") -> dict[str, str]:
    folder = "." if language == "en" else language
    file = package_files("factum.benchmarks") / folder / f"{style}_stories.toml"
    return tomllib.loads(file.read_text("utf-8"))


def measure_in(language: str, tables: int = 50, seed: int = 0) -> dict[str, Any]:
    """`tables` are laid for each story and each kind of table."""
    deck = dict(enumerate(files.starter_cards(language)))
    ids = {card.slug: number for number, card in deck.items()}
    bank = files.table("stories", language)["cards"]
    sets = {"bots_stories": [(ids[slug], story) for slug in bank for story in bank[slug]]}
    for style in ("plain", "oblique"):
        stories = fresh(style, language).items()
        sets[f"{style}_stories"] = [(ids[slug], story) for slug, story in stories]
    return {
        name: figures(told, deck, tables, Random(seed), language) for name, told in sets.items()
    }


def measure(tables: int = 50, seed: int = 0) -> dict[str, Any]:
    """The figures for English, and under "languages" those for each of the others."""
    folders = package_files("factum.benchmarks").iterdir()
    others = sorted(each.name for each in folders if (each / "plain_stories.toml").is_file())
    return {
        "chance": 1 / TABLE_SIZE,
        **measure_in("en", tables, seed),
        "languages": {language: measure_in(language, tables, seed) for language in others},
    }
