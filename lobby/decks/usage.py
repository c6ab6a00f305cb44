"""Which tables are gathering with a deck. The app of tables answers, through a hook."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.hooks import Hook

from .mixing import mix
from .models import Deck


@dataclass(frozen=True)
class GatheringTable:
    title: str
    host: str
    players: int
    other_decks: tuple[Deck, ...] = ()

    def __str__(self) -> str:
        return ngettext(
            "“%(title)s”, hosted by %(host)s, with %(players)d player",
            "“%(title)s”, hosted by %(host)s, with %(players)d players",
            self.players,
        ) % {"title": self.title, "host": self.host or _("no one"), "players": self.players}


gathering_with: Hook[[Deck], list[GatheringTable]] = Hook()


def gathering_tables(deck: Deck) -> list[GatheringTable]:
    return [table for tables in gathering_with(deck) for table in tables]


def outgrown_by(deck: Deck) -> list[GatheringTable]:
    """The gathering tables that have more players than this deck and their others can seat."""
    return [
        table
        for table in gathering_tables(deck)
        if table.players > deck.needs.seats(mix([deck, *table.other_decks]).counts())
    ]
