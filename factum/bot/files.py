"""The data that the bot comes with."""

import csv
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from lobby.engine.values import Value


class StarterCard(Value, frozen=True):
    slug: str
    name: str
    description: str
    kind: str = ""


@cache
def spoken(language: str) -> str:
    """This language if the bot has its files, and otherwise English."""
    return language if (files("factum") / "locale" / language / "stories.toml").is_file() else "en"


@cache
def table(name: str, language: str = "en") -> dict[str, Any]:
    folder = "bot/data" if language == "en" else f"locale/{language}"
    return tomllib.loads((files("factum") / folder / f"{name}.toml").read_text("utf-8"))


@cache
def starter_cards(language: str = "en") -> tuple[StarterCard, ...]:
    folders = ("cards", "second_deck") if language == "en" else (f"locale/{language}",)
    sheets = (files("factum") / folder / "cards.csv" for folder in folders)
    return tuple(
        StarterCard(row["file"].rpartition(".")[0], row["name"], row["description"])
        for sheet in sheets
        for row in csv.DictReader(sheet.read_text("utf-8").splitlines())
    )
