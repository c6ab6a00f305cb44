"""The starter decks for a test. They take half a second to import, so later tests get a copy."""

from copy import deepcopy

from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection

from lobby.decks import pictures
from lobby.decks.models import Card, Deck, Picture, Starter
from lobby.decks.starter import load_starter_decks

MODELS = (Picture, Deck, Card, Starter)


class StarterDecks:
    def __init__(self):
        self.rows, self.files = {}, {}

    def load(self):
        assert not any(model.objects.exists() for model in MODELS), "Ask for `decks` first."
        if self.rows:
            self.copy_in()
        else:
            load_starter_decks()
            self.remember()

    def remember(self):
        self.rows = {model: list(model.objects.values()) for model in MODELS}
        for picture in Picture.objects.all():
            with default_storage.open(picture.path) as file:
                self.files[picture.path] = file.read()

    def copy_in(self):
        for model, rows in self.rows.items():
            model.objects.bulk_create(model(**deepcopy(row)) for row in rows)
        with connection.cursor() as cursor:  # so that a new row takes none of these keys
            for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
                cursor.execute(statement)
        for path, content in self.files.items():
            pictures.write(path, content)
