"""Renders games that have no `GameKind.regions`, as release 0.1.0 did.

Such a game's `stage.jinja` gets one large context, may use undefined names and any game's filters,
and may cache pieces with the filter `part`. It is rendered for each viewer, as one region.
"""

from collections.abc import Hashable, Iterable, Mapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, Protocol, TypeVar

import jinja2
import msgspec
from django.conf import settings
from django.utils import timezone, translation
from markupsafe import Markup

from ..actions import bots
from ..deadlines.timers import LAST_TURN
from ..regions import TableInfo, Words
from ..registry import GAMES
from ..stories.book import embedded_sound
from ..table import Table, Viewer
from . import chat, guidance, markup, prompt, rendering, seats
from .context import BoardContext

K = TypeVar("K")
V = TypeVar("V")

PARTS_KEPT = 10_000


class Facts(msgspec.Struct, frozen=True, cache_hash=True):
    """What every part knows of its table and its viewer."""

    url: str
    names: tuple[str, ...]
    edition: str | None
    live: bool
    language: str
    time_zone: str


class FrozenMap(dict[K, V]):
    """A dict that can be a part's argument."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Boards(Protocol):
    """What is needed here of `boards.Boards`."""

    table: Table
    now: datetime
    texts: dict[int, Words]


def posts_to(url: str, action: str) -> Markup:
    return markup.post_to(f"{url}{action}/")


FUNCTIONS = rendering.FUNCTIONS | {"embedded_sound": embedded_sound, "posts_to": posts_to}


@cache
def environment() -> jinja2.Environment:
    jinja = rendering.environment_for("").overlay(undefined=jinja2.Undefined)
    jinja.globals = {**jinja.globals, **FUNCTIONS}
    jinja.filters = {**jinja.filters, "part": part, "parts": parts}
    for kind in GAMES.values():
        jinja.filters.update(kind.filters)
    return jinja


def draw(template: str, values: Mapping[str, Any], language: str, time_zone: str) -> Markup:
    with translation.override(language):
        return Markup(environment().get_template(template).render(values, time_zone=time_zone))


def draw_here(template: str, values: Mapping[str, Any]) -> Markup:
    return draw(template, values, translation.get_language(), timezone.get_current_timezone_name())


@lru_cache(maxsize=0 if settings.DEBUG else PARTS_KEPT)
def part(facts: Facts, template: str, **values: Hashable) -> Markup:
    slug = facts.url.strip("/").rpartition("/")[2]
    table = TableInfo(slug, facts.url, facts.names, facts.edition, facts.live)
    known = {"facts": facts, "url": facts.url, "names": facts.names, "live": facts.live}
    context = {**known, "table": table, "cards": table.cards, **values}
    return draw(template, context, facts.language, facts.time_zone)


def parts(facts: Facts, wanted: Iterable[tuple[str, Mapping[str, Hashable]]]) -> Markup:
    return Markup("".join([part(facts, template, **values) for template, values in wanted]))


def page_extras(extra: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of `PageExtras` among the arguments of `Boards.render`, which takes any."""
    fields = {key: extra[key] for key in extra.keys() & {"whole_page", "draft", "next_seat"}}
    return fields | {"refused": extra.get("refused", {"name": extra.get("refused_name", "")})}


def render_stage(boards: Boards, viewer: Viewer, extras: Mapping[str, Any]) -> str:
    values = context(boards, viewer) | dict(extras)
    values["refused_name"] = extras["refused"].get("name", "")[:100]
    facts = values["facts"]
    return str(draw(values["stage_template"], values, facts.language, facts.time_zone))


# The next three are also the released methods of `Boards`, through `lobby.aliases`.


def last_event(self: Boards, lines: tuple[chat.Line, ...]) -> chat.Line | None:
    return prompt.last_event(lines, self.now)


def players_for(self: Boards, viewer: Viewer) -> tuple[seats.Player, ...]:
    table = self.table
    return seats.players_for(table, viewer, seats.players_at(table, tuple(table.names)))


def context(self: Boards, viewer: Viewer) -> dict[str, Any]:
    """All that a `stage.jinja` may use."""
    table, game, names = self.table, self.table.game, tuple(self.table.names)
    seen = BoardContext(table, viewer, names, self.now)
    view, timer, url, language = seen.view, seen.timer, seen.info.url, translation.get_language()
    lines = chat.recent_lines(table, names, seen.chat.hidden_topic)
    last_turn = table.timers.get(LAST_TURN)
    values = {
        "askers": table.askers if game.is_running else (),
        "boards": self,
        "cards": seen.info.cards,
        "chat": lines,
        "chat_hidden": seen.chat.hidden_topic is not None,
        "chat_limit": chat.CHAT_LINES,
        "draft": None,
        "due_at": timer and timer.due_at,
        "facts": Facts(url, names, game.edition_id, game.is_live, language, seen.time_zone),
        "free_seats": table.free_seats,
        "game": game,
        "guidance": guidance.guidance_for(table, viewer, names),
        "has_smtp": settings.HAS_SMTP,
        "kind": table.kind,
        "last_event": last_event(self, lines),
        "last_turn_at": last_turn and last_turn.due_at,
        "last_turn_timer": last_turn,
        "live": game.is_live,
        "more_time": view and view.offers.get("more_time"),
        "my_turn": seen.my_turn,
        "names": names,
        "nudge": guidance.nudge(table, names) if game.is_running and not game.is_live else "",
        "on_screen": seen.on_screen,
        "players": players_for(self, viewer),
        "running": game.is_running,
        "silence": seen.chat.silence and str(table.kind.silences[seen.chat.silence]),
        "site_url": settings.SITE_URL,
        "stage_template": table.kind.piece("stage"),
        "timer": timer,
        "title": game.title,
        "url": url,
        "version": game.version_for(viewer.number),
        "view": view,
        "viewer": viewer,
    }
    if view is None:
        return values
    return values | {
        "bots_wait_for_me": bots.wait_only_for(table, viewer.number),
        "deadline": timer.due_at if timer and timer.is_period and not game.is_live else None,
        "draft_slot": table.draft_slot(viewer),
        "me": viewer.number,
        "others_awaited": () if view.outlook.wait else view.outlook.awaited,
        "texts": FrozenMap({pk: self.texts[pk] for pk in view.texts if pk in self.texts}),
    }
