from django.apps import AppConfig


class StoriezConfig(AppConfig):
    name = "storiez"

    def ready(self) -> None:
        from lobby.games.registry import register

        from .game import STORIEZ

        register(STORIEZ)
