"""The region at the top: the table's name, its pace, and the ways off the page."""

from datetime import timedelta

from ..regions import Region
from .context import BoardContext


class Bar(Region, frozen=True):
    template = "games/board/bar.jinja"
    title: str
    period: timedelta | None
    call_url: str
    has_screen: bool
    on_screen: bool


def bar(context: BoardContext, title: str) -> Bar:
    game = context.game
    has_screen = game.screen_link is not None
    return Bar(context.info, title, game.period, game.call_url, has_screen, context.on_screen)
