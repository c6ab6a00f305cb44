from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "lobby.tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from lobby.notices.kinds import KINDS

        from . import invitations, latecomers

        KINDS[invitations.KIND] = invitations.compose
        KINDS[latecomers.KIND] = latecomers.compose
