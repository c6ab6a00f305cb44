from django.contrib import admin

from .models import Card, Deck

admin.site.register(Deck)
admin.site.register(Card)
