from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class TablesConfig(AppConfig):
    name = "lobby.tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from lobby.decks import usage
        from lobby.notices.kinds import KINDS

        from . import deck_usage
        from .actions import gathering, invitations, latecomers, moderation

        KINDS[invitations.KIND] = invitations.compose
        KINDS[latecomers.KIND] = latecomers.compose
        usage.gathering_with.register(deck_usage.gathering_with)
        hooks.was_invited.register(gathering.was_invited)
        hooks.merge_guest.register(moderation.hand_over_reports)
        hooks.banned.register(moderation.leave_tables)
        hooks.erase.register(invitations.forget_invitations_to)
