from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class GamesConfig(AppConfig):
    name = "lobby.games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from lobby.notices.kinds import KINDS

        from . import account_warnings, export, mail_words, mails, people

        KINDS.update(mail_words.KINDS)
        hooks.access_changed.register(people.recheck_sockets)
        hooks.preferences_changed.register(people.refresh_tables)
        hooks.preferences_changed.register(mails.tell_of_waiting_turns)
        hooks.holiday_changed.register(people.follow_holiday)
        hooks.foresee_leaving.register(account_warnings.on_leaving)
        hooks.foresee_holiday.register(account_warnings.on_holiday)
        hooks.export.register(export.export)
        hooks.erase.register(people.erase)
        hooks.share_a_table.register(people.share_a_table)
        hooks.merge_guest.register(people.merge_guest)
        hooks.has_tables.register(people.has_tables)
        hooks.only_table.register(people.only_table)
