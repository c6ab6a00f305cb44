from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class EventsConfig(AppConfig):
    name = "lobby.events"
    verbose_name = _("Events")

    def ready(self) -> None:
        from lobby.tables.codes import other_codes
        from lobby.tables.views.lists import groups_of

        from . import account_hooks, attendees
        from .views.joining import way_back_to

        other_codes.register(attendees.path_for_code)
        groups_of.register(attendees.latest_events)
        hooks.way_back_to.register(way_back_to)
        hooks.has_tables.register(account_hooks.has_events)
        hooks.was_invited.register(account_hooks.has_events)
        hooks.has_more_than.register(account_hooks.has_more_than)
        hooks.move_what_is_shared.register(account_hooks.move_shared_events)
        hooks.merge_guest.register(account_hooks.merge_guest)
        hooks.export.register(account_hooks.export)
        hooks.erase.register(account_hooks.leave_all)
        hooks.banned.register(account_hooks.leave_all)
