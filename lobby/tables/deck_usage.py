"""Tells the workshop which tables a change to a deck would concern."""

from django.db.models import Count, Q

from lobby.decks.models import Deck
from lobby.decks.usage import GatheringTable
from lobby.games.models import Game


def gathering_with(deck: Deck) -> list[GatheringTable]:
    games = Game.objects.filter(deck=deck, status=Game.Status.OPEN).select_related("host")
    seated = Count("seats", filter=Q(seats__removed=False, seats__asking=False))
    return [
        GatheringTable(game.title, game.host.name if game.host else "", game.players)
        for game in games.annotate(players=seated).order_by("pk")
    ]
