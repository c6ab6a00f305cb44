from contextlib import contextmanager
from unittest.mock import patch

from lobby.decks.needs import NEEDS
from lobby.decks.starter import load_starter_decks
from lobby.games.board import legacy, rendering
from lobby.games.registry import GAMES


@contextmanager
def installed(settings, app):
    """Add a game's app to this process, with its starter deck, and take it out again."""
    with patch.dict(GAMES), patch.dict(NEEDS):
        settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, app]
        forget_environments()
        load_starter_decks()
        try:
            yield
        finally:
            forget_environments()


def forget_environments():
    rendering.environment_for.cache_clear()
    legacy.environment.cache_clear()
