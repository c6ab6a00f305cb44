"""Renders a table for its viewers. Templates are given a view, and never the state."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache, lru_cache, partial
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language
from msgspec.structs import replace

from lobby.engine.view import Chat

from ..actions import bots
from ..deadlines.timers import LAST_TURN
from ..table import ONLOOKER, Table, Viewer, load_texts
from . import prompt, rendering
from .chat import CHAT_LINES, Line, recent_lines
from .markup import KEYS, own_keys
from .regions import Facts, FrozenMap, Words, words_of
from .seats import Player, players_at, unreachable_seats

EVENT_IS_NEWS_FOR = timedelta(seconds=30)


@lru_cache(maxsize=1000)
def stored_words(slug: str, revision: int, ids: frozenset[int | None]) -> dict[int, Words]:
    """A text changes only by being erased or hidden, and both raise the table's revision."""
    return {pk: words_of(text) for pk, text in load_texts(ids).items()}


class Boards:
    """Works out what several viewers have in common once, and renders for each of them."""

    def __init__(self, table: Table, viewers: Sequence[Viewer]) -> None:
        game = table.game
        self.table, self.names, self.url = table, tuple(table.names), game.get_absolute_url()
        views = [table.view(viewer.number) for viewer in viewers] if table.state else []
        wanted = frozenset(text for view in views for text in view.texts)
        self.texts = stored_words(game.slug, game.revision, wanted)
        self.players = players_at(table, self.names)
        self.language, self.now = get_language(), timezone.now()
        self.lines = cache(partial(recent_lines, table, self.names))
        last_turn = table.timers.get(LAST_TURN)
        is_slow = game.is_running and not game.is_live
        self.shared = {
            "game": game,
            "title": game.title,
            "kind": table.kind,
            "live": game.is_live,
            "running": game.is_running,
            "names": self.names,
            "cards": table.cards,
            "has_smtp": settings.HAS_SMTP,
            "site_url": settings.SITE_URL,
            "free_seats": table.free_seats,
            "askers": table.askers if game.is_running else (),
            "named_askers": table.named_askers if game.is_running and table.askers else (),
            "vacant_seats": table.vacant_seats,
            "start_warning": prompt.start_warning(table) if game.is_open else "",
            "last_turn_timer": last_turn,
            "last_turn_at": last_turn and last_turn.due_at,
            "nudge": prompt.nudge(table, self.names) if is_slow else "",
            "chat_limit": CHAT_LINES,
            "stage_template": table.kind.piece("stage"),
        }

    def render(self, viewer: Viewer, csrf_token: str = "", **extra: Any) -> str:
        """A pushed board needs no CSRF token, since htmx sends it as a header."""
        context = self.context(viewer)
        context.update(extra)
        facts = context["facts"]
        inside = str(
            rendering.draw("games/board/board.jinja", context, facts.language, facts.time_zone)
        )
        keys = str(own_keys(context["version"], csrf_token))
        return (
            f'<div id="board" hx-swap-oob="morph" data-version="{context["version"]}"'
            f' data-now="{self.now.timestamp()}" data-my-turn="{context["my_turn"]:d}">'
            f"{inside.replace(KEYS, keys)}</div>"
        )

    def context(self, viewer: Viewer) -> dict[str, Any]:
        table, game, me = self.table, self.table.game, viewer.number
        view = table.view(me) if table.state else None
        chat = view.chat if view else Chat()
        lines = self.lines(chat.hidden_topic)
        url = game.screen_path if viewer is ONLOOKER else self.url
        zone = viewer.user.time_zone if viewer.user else "UTC"
        timer = table.timer_for(me)
        context = self.shared | {
            "boards": self,
            "facts": Facts(url, self.names, game.edition_id, game.is_live, self.language, zone),
            "url": url,
            "viewer": viewer,
            "on_screen": viewer is ONLOOKER,
            "version": game.version_for(me),
            "players": self.players_for(viewer),
            "chat": lines,
            "last_event": self.last_event(lines),
            "chat_hidden": chat.hidden_topic is not None,
            "silence": chat.silence and str(table.kind.silences[chat.silence]),
            "guidance": prompt.guidance_for(table, viewer, self.names),
            "view": view,
            "timer": timer,
            "due_at": timer and timer.due_at,
            "draft": None,
            "my_turn": False,
            "more_time": None,
        }
        if view is None:
            return context
        waiting = () if view.outlook.wait else view.outlook.awaited
        return context | {
            "me": me,
            "texts": FrozenMap({pk: self.texts[pk] for pk in view.texts if pk in self.texts}),
            "my_turn": view.outlook.wait is not None,
            "more_time": view.offers.get("more_time"),
            "others_awaited": waiting,
            "deadline": timer.due_at if timer and timer.is_period and not game.is_live else None,
            "bots_wait_for_me": bots.wait_only_for(table, me),
            "draft_slot": table.draft_slot(viewer),
        }

    def last_event(self, lines: Sequence[Line]) -> Line | None:
        """What the host has just done is shown to all, whether or not they look at the chat."""
        recent = self.now - EVENT_IS_NEWS_FOR
        events = (line for line in reversed(lines) if line.author is None)
        return next((line for line in events if line.sent_at > recent), None)

    def players_for(self, viewer: Viewer) -> tuple[Player, ...]:
        game, players = self.table.game, self.players
        if viewer.is_host and not game.is_live and not game.is_finished:
            unreachable = unreachable_seats(self.table)
            players = [replace(p, unreachable=p.seat_id in unreachable) for p in players]
        mine = viewer.seat.pk if viewer.seat else None
        return tuple(replace(p, is_me=True) if p.seat_id == mine else p for p in players)
