"""What each game needs of a deck. Games register here; this app knows none of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class DeckNeeds:
    """What one game needs of a deck."""

    game: str
    game_name: str
    #: The kinds of card, each with its name in the plural. The first is the usual kind.
    kinds: Mapping[str, StrOrPromise]
    #: Players type the names of these cards, so no two may share one.
    named_kind: str | None = None
    min_players: int
    max_players: int
    cards_needed: Callable[[int], Mapping[str, int]]
    starter_folder: Path

    def shortfall(self, counts: Mapping[str, int], players: int) -> str | None:
        """Why so many cards of each kind cannot seat so many players, if they cannot."""
        for kind, needed in self.cards_needed(players).items():
            if counts.get(kind, 0) < needed:
                return _(
                    "%(players)d players need %(needed)d %(kind)s, and this deck has %(has)d."
                ) % {
                    "players": players,
                    "needed": needed,
                    "kind": self.kinds[kind],
                    "has": counts.get(kind, 0),
                }
        return None

    def seats(self, counts: Mapping[str, int]) -> int:
        sizes = range(self.min_players, self.max_players + 1)
        return max((players for players in sizes if not self.shortfall(counts, players)), default=0)


NEEDS: dict[str, DeckNeeds] = {}


def register(needs: DeckNeeds) -> None:
    NEEDS[needs.game] = needs


def game_choices() -> list[tuple[str, str]]:
    return [(needs.game, needs.game_name) for needs in NEEDS.values()]
