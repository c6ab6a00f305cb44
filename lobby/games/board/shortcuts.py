"""The regions that keep a game going: a live host's controls, and a slow player's next table."""

from collections.abc import Sequence

from lobby.engine.absence import Presence

from ..models import Seat
from ..regions import Region
from ..registry import MovingOn
from .context import BoardContext
from .seats import Player


class HostControls(Region, frozen=True, kw_only=True):
    template = "games/board/bar/host_controls.jinja"
    #: The key of the timer that moving on would end.
    timer: str | None
    moving_on: MovingOn | None
    #: Whether a person may be telling something aloud, and whether that is the host.
    has_teller: bool
    is_telling: bool
    has_others: bool
    #: The seat that everyone is waiting for, if there is just one.
    only_awaited: int | None


class NextTable(Region, frozen=True, kw_only=True):
    template = "games/board/next_table.jinja"
    #: A push does not know the player's other tables, so the page then asks for the link.
    must_fetch: bool
    #: The address, title and wanted move of the next table that waits for this player.
    link: tuple[str, str, str] | None


def host_controls(context: BoardContext, players: Sequence[Player]) -> HostControls | None:
    game, view = context.game, context.view
    is_steered = game.is_live and game.is_running and not (game.asleep or game.practice)
    if not (view and context.viewer.is_host and is_steered):
        return None
    moving_on = context.table.kind.moving_on(view, context.names) if view.timer else None
    teller = moving_on.teller if moving_on else None
    others = [p for p in players if p.presence is Presence.PRESENT and not (p.is_me or p.is_bot)]
    awaited = [player.number for player in others if player.awaited]
    return HostControls(
        context.info,
        timer=view.timer,
        moving_on=moving_on,
        has_teller=teller is not None and not players[teller].is_bot,
        is_telling=teller == context.viewer.number,
        has_others=bool(others),
        only_awaited=awaited[0] if len(awaited) == 1 else None,
    )


def link_to(seat: Seat | None) -> tuple[str, str, str] | None:
    if seat is None:
        return None
    game = seat.game
    return game.get_absolute_url(), game.title, str(game.kind.wants[seat.wanted])


def next_table(context: BoardContext, whole_page: bool, seat: Seat | None) -> NextTable | None:
    if context.game.is_live or context.my_turn or not (context.view and context.viewer.seat):
        return None
    return NextTable(context.info, must_fetch=not whole_page, link=link_to(seat))
