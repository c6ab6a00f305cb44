"""The workshop's pages."""

from django.contrib import admin

from ..models import Deck
from .decks import DeckAdmin

admin.site.register(Deck, DeckAdmin)
