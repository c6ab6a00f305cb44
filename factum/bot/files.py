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
    lines = (files("factum") / "cards" / "cards.csv").read_text("utf-8").splitlines()
    return tuple(
        StarterCard(row["file"].rpartition(".")[0], row["name"], row["description"])
        for row in csv.DictReader(lines)
    )
