"""A bot's announcements, passages and reactions.

Passages are found by the card's name, not its picture: the name is what the recallers must type.
"""

import tomllib
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from lobby.engine.bots import CardWords
from lobby.engine.values import shuffled


@cache
def lines() -> dict[str, Any]:
    return tomllib.loads((files("storiez.bot") / "data" / "lines.toml").read_text("utf-8"))


def written_for(section: str, card: CardWords) -> list[str]:
    return list(lines()[section].get(card.name.strip().casefold(), ()))


def announcement(theme: CardWords, rng: Random) -> str:
    general = [pattern.format(name=theme.name) for pattern in lines()["any_theme"]]
    return rng.choice(written_for("themes", theme) or general)


def passage(
    subject: CardWords, place: int, story: str, rng: Random, hero: str | None = None
) -> str:
    """Write a passage for a card.

    `story` is any key that all bots share for this story, so that they repeat no pattern.
    """
    patterns: tuple[str, ...] = shuffled(lines()["any_subject"], Random(story))
    general = patterns[place % len(patterns)].format(name=subject.name)
    text = rng.choice(written_for("subjects", subject) or [general])
    if hero:
        endings: tuple[str, ...] = shuffled(lines()["hero"], Random(story))
        return f"{text} {endings[place % len(endings)].format(hero=hero)}"
    return f"{rng.choice(lines()['openings'])} {text}" if place == 1 else text


def react(passage: str, rng: Random) -> str:
    return rng.choice(["ha", "wow"])
