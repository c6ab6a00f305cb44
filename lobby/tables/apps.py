from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class TablesConfig(AppConfig):
    name = "lobby.tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from lobby.decks import usage
        from lobby.games.notifications.compose import about_a_seat
        from lobby.notices.kinds import KINDS

        from . import deck_usage, tending
        from .actions import gathering, invitations, latecomers, lost_seats, moderation
        from .strangers import blocks, records
        from .views.lost_seats import way_back_to

        KINDS[invitations.KIND] = invitations.compose
        KINDS[latecomers.KIND] = latecomers.compose
        KINDS[lost_seats.KIND] = lost_seats.compose
        KINDS[tending.CLOSED] = about_a_seat(tending.closed)
        hooks.way_back_to.register(way_back_to)
        hooks.merge_guest.register(blocks.merge_guest)
        hooks.export.register(blocks.export)
        hooks.export.register(records.export)
        usage.gathering_with.register(deck_usage.gathering_with)
        hooks.was_invited.register(gathering.was_invited)
        hooks.merge_guest.register(moderation.hand_over_reports)
        hooks.banned.register(moderation.leave_tables)
        hooks.erase.register(invitations.forget_invitations_to)
