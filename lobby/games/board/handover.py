"""The cover behind which one device is passed round, and the way back to it."""

from ..regions import Region
from .context import BoardContext


class Handover(Region, frozen=True):
    template = "games/board/handover.jinja"
    #: The seats that may look next.
    seats: tuple[int, ...]


class Holding(Region, frozen=True):
    template = "games/board/holding.jinja"
    seat: int


def handover(context: BoardContext) -> Region | None:
    table, holder = context.table, context.game.holder
    if context.on_screen or not context.game.one_device:
        return None
    if holder is not None:
        return Holding(context.info, holder) if table.can_be_covered else None
    seats = tuple(table.next_holders)
    return Handover(context.info, seats) if seats else None
