"""Each game's first starter deck, for a test. Importing is slow, so later tests get a copy."""

from dataclasses import replace
from pathlib import Path
from unittest import mock

from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection

from lobby.decks.models import Card, Deck, Picture, Starter
from lobby.decks.needs import NEEDS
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
            first_only = {game: replace(needs, more_starters=()) for game, needs in NEEDS.items()}
            with mock.patch.dict(NEEDS, first_only):
                load_starter_decks()
            self.remember()

    def remember(self):
        with connection.cursor() as cursor:
            for table in (model._meta.db_table for model in MODELS):
                self.rows[table] = cursor.execute(f"SELECT * FROM {table}").fetchall()
        for picture in Picture.objects.all():
            with default_storage.open(picture.path) as file:
                self.files[picture.path] = file.read()

    def copy_in(self):
        """By plain SQL, since the ORM would take longer than most tests do."""
        with connection.cursor() as cursor:
            for table, rows in self.rows.items():
                blanks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
            # So that a new row takes none of these keys.
            for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
                cursor.execute(statement)
        root = default_storage.location
        for path, content in self.files.items():
            file = Path(root, path)
            if not file.exists() or file.stat().st_size != len(content):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
