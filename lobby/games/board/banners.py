"""The regions that appear when something is out of the ordinary, and when the game is over."""

from ..actions import bots
from ..regions import Region
from ..table import Table
from .context import BoardContext


class Banners(Region, frozen=True, kw_only=True):
    template = "games/board/banners.jinja"
    is_host: bool
    bots_wait_for_me: bool
    #: Why this seat is not playing: "resigned", "holiday", "by_host", "away", or nothing.
    absence: str
    paused: bool
    vacant_seats: tuple[int, ...]
    #: The seat's id and the name of each latecomer who asks to join.
    askers: tuple[tuple[int, str], ...]


class Afterwards(Region, frozen=True, kw_only=True):
    template = "games/board/afterwards.jinja"
    has_rematch: bool
    may_play_again: bool
    ends_holiday: bool
    may_make_circle: bool = False
    #: The page of its circle or event.
    group_kind: str = ""
    group_path: str = ""
    #: The page asks now and then whether its player has been dealt to a new table.
    follows_event: bool = False


def are_possible(table: Table) -> bool:
    """Whether anyone at this table could be shown a banner. Usually no one is."""
    seats = table.all_seats
    unusual = (s.is_bot or s.is_away or s.is_gone or s.is_vacant or s.asking for s in seats)
    return table.game.is_running and (table.game.paused or any(unusual))


def banners(context: BoardContext) -> Banners:
    table, game = context.table, context.game
    askers = table.named_askers if table.askers and not context.on_screen else ()
    return Banners(
        context.info,
        is_host=context.viewer.is_host,
        bots_wait_for_me=bots.wait_only_for(table, context.viewer.number),
        absence=absence(context),
        paused=game.paused,
        vacant_seats=tuple(seat.pk for seat in table.vacant_seats),
        askers=tuple((seat.pk, name) for seat, name in askers),
    )


def absence(context: BoardContext) -> str:
    seat, user = context.viewer.seat, context.viewer.user
    if seat is None or not (seat.is_gone or seat.is_away):
        return ""
    if seat.is_gone:
        return "resigned"
    if user and user.holiday_ends_at:
        return "holiday"
    return "by_host" if context.view and context.view.outlook.away_by_host else "away"


def afterwards(context: BoardContext) -> Afterwards | None:
    game, seat, user = context.game, context.viewer.seat, context.viewer.user
    if not (game.is_finished and user):
        return None
    return Afterwards(
        context.info,
        has_rematch=game.rematch is not None and not game.rematch.is_cancelled,
        may_play_again=not (game.is_in_event or (seat and seat.is_gone)),
        ends_holiday=user.holiday_ends_at is not None and not game.practice,
        may_make_circle=bool(seat and not (seat.is_gone or game.practice or game.group_kind)),
        group_kind=game.group_kind,
        group_path=game.group_path,
        follows_event=game.is_in_event and seat is not None,
    )
