"""The regions at the top: where the turn has got to, its clock, and the menu behind them."""

from datetime import datetime, timedelta

from ..regions import Region, Regions
from ..registry import TurnSummary
from .context import BoardContext


class Bar(Region, frozen=True):
    template = "games/board/bar/bar.jinja"
    title: str
    on_screen: bool
    has_history: bool
    has_chat: bool = True


class Progress(Region, frozen=True):
    template = "games/board/bar/progress.jinja"
    title: str
    stages: tuple[str, ...]
    stage: int


class Clock(Region, frozen=True):
    template = "games/board/bar/clock.jinja"
    due_at: datetime | None
    paused: bool
    time_zone: str


class Menu(Region, frozen=True, kw_only=True):
    template = "games/board/bar/menu.jinja"
    title: str
    game_slug: str
    period: timedelta | None
    call_url: str
    has_screen: bool
    has_example: bool
    has_started: bool
    is_finished: bool
    is_host: bool
    has_seat: bool
    offers_return_link: bool
    event_path: str = ""


class Nudge(Region, frozen=True):
    template = "games/board/bar/nudge.jinja"
    nudge: str


def bar(context: BoardContext, title: str, turn: TurnSummary, has_history: bool) -> Regions:
    info, timer = context.info, context.timer
    return {
        "bar": Bar(info, title, context.on_screen, has_history, not context.game.one_device),
        "progress": Progress(info, turn.title or title, turn.stages, turn.stage),
        "clock": Clock(
            info, timer.due_at if timer else None, context.game.paused, context.time_zone
        ),
    }


def menu(context: BoardContext, title: str, nudge: str) -> Regions:
    if context.on_screen:
        return {}
    game, viewer = context.game, context.viewer
    return {
        "menu": Menu(
            context.info,
            title=title,
            game_slug=game.kind_slug,
            period=game.period,
            call_url=game.call_url if game.is_live else "",
            has_screen=game.screen_link is not None,
            has_example=game.kind.has_example,
            has_started=context.view is not None,
            is_finished=game.is_finished,
            is_host=viewer.is_host,
            has_seat=viewer.seat is not None and not (game.is_finished or game.one_device),
            offers_return_link=viewer.is_guest and not game.practice,
            event_path=game.group_path if game.is_in_event else "",
        ),
        "nudge": Nudge(context.info, nudge) if nudge else None,
    }
