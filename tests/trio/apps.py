from django.apps import AppConfig


class TrioConfig(AppConfig):
    name = "tests.trio"

    def ready(self):
        from lobby.games.registry import register

        from .game import TRIO

        register(TRIO)
