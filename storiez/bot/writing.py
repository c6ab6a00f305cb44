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
def lines(language: str = "en") -> dict[str, Any]:
    """The lines in this language or, if the bot has none in it, in English."""
    file = files("storiez") / "locale" / language / "lines.toml"
    if not file.is_file():
        file = files("storiez.bot") / "data" / "lines.toml"
    return tomllib.loads(file.read_text("utf-8"))


def written_for(section: str, card: CardWords, language: str = "en") -> list[str]:
    return list(lines(language)[section].get(card.name.strip().casefold(), ()))


def announcement(theme: CardWords, rng: Random, language: str = "en") -> str:
    general = [pattern.format(name=theme.name) for pattern in lines(language)["any_theme"]]
    return rng.choice(written_for("themes", theme, language) or general)


def passage(
    subject: CardWords,
    place: int,
    story: str,
    rng: Random,
    hero: str | None = None,
    language: str = "en",
) -> str:
    """Write a passage for a card.

    `story` is any key that all bots share for this story, so that they repeat no pattern.
    """
    patterns: tuple[str, ...] = shuffled(lines(language)["any_subject"], Random(story))
    general = patterns[place % len(patterns)].format(name=subject.name)
    text = rng.choice(written_for("subjects", subject, language) or [general])
    if hero:
        endings: tuple[str, ...] = shuffled(lines(language)["hero"], Random(story))
        return f"{text} {endings[place % len(endings)].format(hero=hero)}"
    return f"{rng.choice(lines(language)['openings'])} {text}" if place == 1 else text


def react(passage: str, rng: Random) -> str:
    return rng.choice(["ha", "wow"])
