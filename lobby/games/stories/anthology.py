"""One book from the chapters of several games, as a circle or an event has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from ..models import Game, Seat, Text
from ..registry import GAMES
from .book import styles_of, with_media

BODY = "<!--leaves-->"


@dataclass(frozen=True)
class Leaf:
    """One chapter, with what its game's own template needs."""

    game: Game
    context: dict[str, Any]
    #: For a true story in a circle's book.
    text: Text | None = None
    teller: Seat | None = None
    is_opened: bool = False


def rendered(
    leaves: Sequence[tuple[str, Leaf]], **extra: Any
) -> Iterator[tuple[str, Leaf, SafeString]]:
    """Each leaf with its HTML, and its heading if that is a new one."""
    above = ""
    for heading, leaf in leaves:
        html = render_to_string(leaf.game.kind.template("book_page"), leaf.context | extra)
        yield heading if heading != above else "", leaf, html
        above = heading


def as_one_file(title: str, leaves: Sequence[tuple[str, Leaf]]) -> Iterator[str]:
    """The pieces of a download. All that needs the database is done before the first."""
    context = {"title": title, "styles": styles_of(*GAMES.values()), "body": SafeString(BODY)}
    start, end = render_to_string("games/book/anthology.html", context).split(BODY)
    pages = [
        (render_to_string("games/book/heading.html", {"heading": heading}) + html, leaf)
        for heading, leaf, html in rendered(leaves, embed=True)
    ]

    def pieces() -> Iterator[str]:
        yield start
        for html, leaf in pages:
            yield from with_media(html, leaf.context)
        yield end

    return pieces()
