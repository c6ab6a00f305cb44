"""The regions that say what is going on: the headline, and the advice below."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import chain

from ..deadlines.timers import LAST_TURN
from ..regions import Region
from ..registry import Guidance
from .chat import Line
from .context import BoardContext

EVENT_IS_NEWS_FOR, MESSAGE_IS_NEWS_FOR = timedelta(seconds=30), timedelta(minutes=1)


class Prompt(Region, frozen=True, kw_only=True):
    template = "games/board/prompt.jinja"
    headline: str
    my_turn: bool
    #: The step that a request for more time would answer, if this seat may make one.
    more_time: str | None


class Advice(Region, frozen=True, kw_only=True):
    template = "games/board/advice.jinja"
    advice: str = ""
    hint: str = ""
    event: Line | None = None
    awaited: tuple[int, ...] = ()
    deadline: datetime | None = None
    is_last_turn: bool = False
    last_turn_at: datetime | None = None
    time_zone: str


def prompt(context: BoardContext, guidance: Guidance) -> Prompt:
    has_clock = context.timer and context.timer.due_at
    return Prompt(
        context.info,
        headline=guidance.headline,
        my_turn=context.my_turn,
        more_time=context.view.offers.get("more_time") if context.view and has_clock else None,
    )


def advice(context: BoardContext, guidance: Guidance, lines: Sequence[Line]) -> Advice | None:
    if context.view is None:
        return None
    outlook, timer, game = context.view.outlook, context.timer, context.game
    last_turn = None if context.on_screen else context.table.timers.get(LAST_TURN)
    return Advice(
        context.info,
        advice=guidance.advice,
        hint="" if context.on_screen else guidance.hint,
        event=last_event(lines, context.now),
        awaited=() if outlook.wait else outlook.awaited,
        deadline=timer.due_at if timer and timer.is_period and not game.is_live else None,
        is_last_turn=outlook.last_turn and game.is_running,
        last_turn_at=last_turn.due_at if last_turn else None,
        time_zone=context.time_zone,
    )


def last_event(lines: Sequence[Line], now: datetime) -> Line | None:
    """The table's latest announcement, if it is recent. Not everyone looks at the chat."""
    events = [line for line in reversed(lines) if line.author is None]
    to_all = (e for e in events if e.is_to_everyone and e.sent_at > now - MESSAGE_IS_NEWS_FOR)
    others = (e for e in events if e.sent_at > now - EVENT_IS_NEWS_FOR)
    return next(chain(to_all, others), None)
