"""The context of the Django templates that stand around a board, or describe its table."""

from typing import Any

from django.conf import settings

from ..board import guidance, seats
from ..table import ONLOOKER, Table, Viewer


def page_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    """What `{% board %}` and `{% keys %}` need, and any page of a table."""
    game = table.game
    url = game.screen_path if viewer is ONLOOKER else game.get_absolute_url()
    return {
        "table": table,
        "viewer": viewer,
        "game": game,
        "kind": table.kind,
        "view": table.view(viewer.number) if table.state else None,
        "version": game.version_for(viewer.number),
        "url": url,
        "names": table.names,
        "portraits": table.portraits,
        "cards": table.cards_on(url),
    }


def summary_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    """For a page that says how a table stands without showing its board."""
    names = tuple(table.names)
    return page_context(table, viewer) | {
        "guidance": guidance.guidance_for(table, viewer, names),
        "players": seats.players_for(table, viewer, seats.players_at(table, names)),
        "named_askers": table.named_askers if table.game.is_running else (),
        "vacant_seats": table.vacant_seats,
        "timer": table.timer_for(viewer.number),
        "site_url": settings.SITE_URL,
    }
