from django.apps import AppConfig


class FactumConfig(AppConfig):
    name = "factum"

    def ready(self) -> None:
        from lobby.games.registry import register

        from .game import FACTUM

        register(FACTUM)
