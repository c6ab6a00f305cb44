from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class DecksConfig(AppConfig):
    name = "lobby.decks"
    verbose_name = _("Cards")

    def ready(self) -> None:
        from .editors import create_group

        post_migrate.connect(create_group, sender=self)
