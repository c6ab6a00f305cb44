from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import hooks


class CirclesConfig(AppConfig):
    name = "lobby.circles"
    verbose_name = _("Circles")

    def ready(self) -> None:
        from lobby.games.table import lends_decks
        from lobby.notices.kinds import KINDS
        from lobby.tables.actions.rematch import rematch_made
        from lobby.tables.views.lists import groups_of
        from lobby.tables.views.players import share_a_group

        from . import account_hooks, games, members, notices
        from .views.joining import way_back_to

        KINDS.update(notices.KINDS)
        lends_decks.register(games.lends_decks)
        rematch_made.register(games.adopt_rematch)
        groups_of.register(members.circles_with_news)
        share_a_group.register(members.share_a_circle)
        hooks.way_back_to.register(way_back_to)
        hooks.has_tables.register(account_hooks.has_circles)
        hooks.was_invited.register(account_hooks.has_circles)
        hooks.has_more_than.register(account_hooks.has_more_than)
        hooks.move_what_is_shared.register(account_hooks.move_shared_circles)
        hooks.merge_guest.register(account_hooks.merge_guest)
        hooks.export.register(account_hooks.export)
        hooks.erase.register(account_hooks.leave_all)
        hooks.banned.register(account_hooks.leave_all)
