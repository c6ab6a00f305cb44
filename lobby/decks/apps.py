from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class DecksConfig(AppConfig):
    name = "lobby.decks"
    verbose_name = _("Cards")

    def ready(self) -> None:
        from .editors import create_group
        from .owners import account_hooks

        post_migrate.connect(create_group, sender=self)
        hooks.export.register(account_hooks.export)
        hooks.erase.register(account_hooks.erase)
