from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class GamesConfig(AppConfig):
    name = "lobby.games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from lobby.decks.editions import edition_replaced
        from lobby.notices.kinds import KINDS

        from .account_hooks import editions, export, memberships, warnings
        from .notifications import channels, compose, queue

        KINDS.update(compose.KINDS | channels.KINDS)
        edition_replaced.register(editions.replace_edition)
        hooks.access_changed.register(memberships.recheck_sockets)
        hooks.preferences_changed.register(memberships.refresh_tables)
        hooks.preferences_changed.register(queue.tell_of_waiting_turns)
        hooks.holiday_changed.register(memberships.follow_holiday)
        hooks.foresee_leaving.register(warnings.on_leaving)
        hooks.foresee_holiday.register(warnings.on_holiday)
        hooks.export.register(export.export)
        hooks.erase.register(memberships.erase)
        hooks.share_a_table.register(memberships.share_a_table)
        hooks.merge_guest.register(memberships.merge_guest)
        hooks.has_tables.register(memberships.has_tables)
        hooks.only_table.register(memberships.only_table)
