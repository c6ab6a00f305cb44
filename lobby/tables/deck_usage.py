"""Tells the workshop which tables a change to a deck would concern."""

from django.db.models import Count, Q

from lobby.decks.models import Deck
from lobby.decks.usage import GatheringTable
from lobby.games.models import Game


def gathering_with(deck: Deck) -> list[GatheringTable]:
    chose_it = Q(deck=deck) | Q(pk__in=Game.objects.filter(more_decks=deck))
    games = Game.objects.filter(chose_it, status=Game.Status.OPEN).select_related("host")
    seated = Count("seats", filter=Q(seats__removed=False, seats__asking=False))

    def others(game: Game) -> tuple[Deck, ...]:
        return tuple(other for other in game.chosen_decks() if other != deck)

    return [
        GatheringTable(game.title, game.host.name if game.host else "", game.players, others(game))
        for game in games.annotate(players=seated).order_by("pk")
    ]
