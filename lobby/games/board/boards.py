"""Renders a table's board for each of its viewers. Templates get a view, and never the state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from django.utils import timezone
from msgspec.structs import replace

from accounts.languages import in_language

from ..models import Seat
from ..regions import Region, Regions, SeatContext, Words
from ..registry import TurnSummary
from ..table import Table, Viewer
from . import (
    banners,
    bar,
    chat,
    claims,
    gathering,
    guidance,
    handover,
    legacy,
    podium,
    prompt,
    responses,
    seats,
    shortcuts,
)
from .assembly import ROOT, Board
from .context import BoardContext
from .markup import own_keys, slot
from .rendering import render_region
from .words import stored_words


class Frame(Region, frozen=True):
    """The order of the regions on the page."""

    template = "games/board/frame.jinja"
    has_started: bool
    #: How many turns have been revealed, so that the page can tell when another is.
    chapters: int
    keeps_display_on: bool
    has_history: bool
    one_device: bool = False


@dataclass(frozen=True)
class PageExtras:
    """What a board has when it answers a request, and lacks when it is pushed."""

    #: A pushed form needs none, since htmx sends the token as a header.
    csrf_token: str = ""
    whole_page: bool = False
    draft: Words | None = None
    next_seat: Seat | None = None
    refused: Mapping[str, str] = field(default_factory=dict)


PUSHED = PageExtras()
NO_TURN = TurnSummary()


class Shared:
    """What all who read a table in the active language have in common."""

    def __init__(self, table: Table) -> None:
        game = table.game
        self.names, self.title = tuple(table.names), game.title
        self.short_names = tuple(map(guidance.shortened, self.names))
        self.turn = table.kind.summarise(table.view(None), self.names) if table.state else NO_TURN
        self.players = seats.players_at(table, self.names)
        self.seats = cache(partial(seats.seats, table, self.turn))
        self.nudge = ""
        if game.is_running and not game.is_live:
            with in_language(game.language_code):  # it is for the whole group
                self.nudge = guidance.nudge(table, table.names)
        self.has_banners = banners.are_possible(table)
        self.lines = cache(partial(chat.recent_lines, table, self.names))


class Boards:
    """Works out once what several viewers have in common, and renders a board for each."""

    def __init__(self, table: Table, viewers: Sequence[Viewer]) -> None:
        game = table.game
        views = [table.view(viewer.number) for viewer in viewers] if table.state else []
        wanted = frozenset(text for view in views for text in view.texts)
        self.table, self.now, self.portraits = table, timezone.now(), table.portraits
        self.texts = stored_words(game.slug, game.revision, wanted)
        self.claims = claims.waiting_at(game)
        self.has_deck = game.is_open and bool(table.decks)
        self.shared_by_language: dict[str, Shared] = {}

    def render(self, viewer: Viewer, csrf_token: str = "", **extra: Any) -> str:
        """A viewer's whole board as HTML. `extra` takes the fields of `PageExtras`."""
        return self.board(viewer, PageExtras(csrf_token, **legacy.page_extras(extra))).html

    def board(self, viewer: Viewer, extras: PageExtras = PUSHED) -> Board:
        """A viewer's board, in their own language whoever has made the move."""
        language = (viewer.user or self.table.game).language_code
        with in_language(language):
            if language not in self.shared_by_language:
                self.shared_by_language[language] = Shared(self.table)
            shared = self.shared_by_language[language]
            context = BoardContext(self.table, viewer, shared.names, self.now, self.portraits)
            regions = self.stage(context, extras)
            regions |= self.site_regions(context, shared, extras, "history" in regions)
            html = {name: render_region(r, language) for name, r in regions.items() if r}
            if context.view and self.table.kind.regions is None:
                html["stage"] = legacy.render_stage(self, viewer, vars(extras))
        version = self.table.game.version_for(viewer.number)
        html["keys"] = str(own_keys(version, extras.csrf_token))
        html[ROOT] = (
            f'<div id="board" hx-swap-oob="morph" data-version="{version}"'
            f' data-now="{self.now.timestamp()}" data-my-turn="{context.my_turn:d}">'
            f"{slot('frame')}</div>"
        )
        return Board(version, html)

    def stage(self, context: BoardContext, extras: PageExtras) -> Regions:
        """The middle of the board: the invitation before the start, and then the game's own."""
        view, build = context.view, self.table.kind.regions
        if view is None:
            return {"stage": gathering.gathering(context, self.has_deck)}
        if build is None:
            return {}
        seat = SeatContext(
            context.info,
            texts={pk: self.texts[pk] for pk in view.texts if pk in self.texts},
            draft_slot=self.table.draft_slot(context.viewer),
            draft=extras.draft,
            refused=extras.refused,
            one_device=context.game.one_device and not context.on_screen,
        )
        regions = build(view, seat)
        return regions if context.game.has_recording else regions | {"recorder": None}

    def site_regions(
        self, context: BoardContext, shared: Shared, extras: PageExtras, has_history: bool
    ) -> Regions:
        """The regions that every game has."""
        told = guidance.guidance_for(context.table, context.viewer, shared.short_names)
        players = seats.players_for(context.table, context.viewer, shared.players)
        unmarked = tuple(replace(p, is_me=False) if p.is_me else p for p in players)
        lines = shared.lines(context.chat.hidden_topic)
        return {
            "frame": frame(context, has_history),
            "prompt": prompt.prompt(context, told),
            "advice": prompt.advice(context, told, lines),
            "banners": banners.banners(context) if shared.has_banners else None,
            "claims": claims.claims_for(context, self.claims) if self.claims else None,
            "handover": handover.handover(context),
            "podium": podium.podium(context, shared.players),
            "afterwards": banners.afterwards(context),
            "host": shortcuts.host_controls(context, players),
            "next": shortcuts.next_table(context, extras.whole_page, extras.next_seat),
            "chat": chat.chat_panel(context, lines),
            "latecomers": gathering.latecomers(context),
            **bar.bar(context, shared.title, shared.turn, has_history),
            **bar.menu(context, shared.title, shared.nudge),
            **shared.seats(context.info, unmarked),
            **seats.seat_rows(shared.turn, context.info, (p for p in players if p.is_me)),
            **responses.responses(context, shared.turn.story, self.texts, lines),
        }


def frame(context: BoardContext, has_history: bool) -> Frame:
    table, game = context.table, context.game
    return Frame(
        context.info,
        has_started=context.view is not None,
        chapters=table.rules.chapter_count(table.state) if table.state else 0,
        keeps_display_on=context.on_screen or (game.is_live and game.is_running),
        has_history=has_history,
        one_device=game.one_device,
    )
