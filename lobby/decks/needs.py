"""What each game needs of a deck. Games register here; this app knows none of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils.translation import ngettext

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PLAYING_CARD = (400, 560)


@dataclass(frozen=True)
class StarterDeck:
    """A deck that comes with a game. Its key must never change, or it would be loaded again."""

    key: str
    name: str
    folder: Path


@dataclass(frozen=True, kw_only=True)
class DeckNeeds:
    """What one game needs of a deck."""

    game: str
    game_name: str
    #: The kinds of card, each with its name in the plural. The first is the usual kind.
    kinds: Mapping[str, StrOrPromise]
    #: Players type the names of these cards, so no two may share one.
    named_kind: str | None = None
    #: The width and height of a kind's word cards, if not `PLAYING_CARD`.
    shapes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    min_players: int
    max_players: int
    cards_needed: Callable[[int], Mapping[str, int]]
    starter_folder: Path
    more_starters: Sequence[StarterDeck] = ()
    #: A folder with the starter cards' texts in other languages, each as CODE/cards.csv.
    starter_translations: Path | None = None

    @property
    def starters(self) -> tuple[StarterDeck, ...]:
        return (StarterDeck("", self.game_name, self.starter_folder), *self.more_starters)

    def shape_of(self, kind: str) -> tuple[int, int]:
        return self.shapes.get(kind, PLAYING_CARD)

    def shortfall(self, counts: Mapping[str, int], players: int) -> str | None:
        """Why so many cards of each kind cannot seat so many players, if they cannot."""
        for kind, needed in self.cards_needed(players).items():
            if counts.get(kind, 0) < needed:
                words = ngettext(
                    "%(players)d player needs %(needed)d %(kind)s, and you have %(has)d.",
                    "%(players)d players need %(needed)d %(kind)s, and you have %(has)d.",
                    players,
                )
                return words % {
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
