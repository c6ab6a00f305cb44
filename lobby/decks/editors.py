"""The group whose members may do everything to decks, and nothing else."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.utils.translation import gettext_noop

GROUP = gettext_noop("Deck editors")


def create_group(app_config: AppConfig, using: str, apps: Any = installed, **_: Any) -> None:
    """Create the editors' group after migrate and flush, as Django creates permissions."""
    try:
        groups, permissions = (apps.get_model("auth", name) for name in ("Group", "Permission"))
        apps.get_model("decks", "Deck")
    except LookupError:  # migrated only in part
        return
    create_permissions(app_config, verbosity=0, using=using, apps=apps)
    group, _new = groups.objects.using(using).get_or_create(name=GROUP)
    group.permissions.add(
        *permissions.objects.using(using).filter(
            content_type__app_label="decks", content_type__model="deck"
        )
    )
