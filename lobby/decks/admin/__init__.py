"""The admin's workshop, for the site's own decks. Players' decks are not shown here."""

from django.contrib import admin

from accounts.admin.one_row import OneRowAdmin

from ..models import Deck, Quota
from .decks import DeckAdmin

admin.site.register(Deck, DeckAdmin)
admin.site.register(Quota, OneRowAdmin)
