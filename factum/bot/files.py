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
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("factum.bot") / "data" / f"{name}.toml").read_text("utf-8"))


@cache
def starter_cards() -> tuple[StarterCard, ...]:
    sheets = (files("factum") / folder / "cards.csv" for folder in ("cards", "second_deck"))
    return tuple(
        StarterCard(row["file"].rpartition(".")[0], row["name"], row["description"])
        for sheet in sheets
        for row in csv.DictReader(sheet.read_text("utf-8").splitlines())
    )
