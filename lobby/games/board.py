"""Renders a table for its viewers. Templates are given a view, and never the state."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.engine.absence import Presence
from lobby.engine.view import BaseView, Chat
from lobby.notices import reach

from . import bots
from .chat import Line, lines_of
from .clocks import LAST_TURN
from .registry import Guidance
from .table import ONLOOKER, Table, Viewer, load_texts

CHAT_LINES = 40
EVENT_IS_NEWS_FOR = timedelta(seconds=30)


@dataclass(frozen=True)
class Player:
    seat_id: int
    number: int
    name: str
    is_host: bool
    is_me: bool
    is_bot: bool
    is_guest: bool
    score: int = 0
    presence: Presence = Presence.PRESENT
    awaited: bool = False
    won: bool = False
    unreachable: bool = False

    @property
    def tags(self) -> list[str]:
        tags = {
            _("you"): self.is_me,
            _("host"): self.is_host,
            _("winner"): self.won,
            _("to move"): self.awaited,
            _("away"): self.presence is Presence.AWAY,
            _("joins next turn"): self.presence is Presence.ARRIVING,
            _("left"): self.presence is Presence.GONE,
            _("cannot be reached"): self.unreachable,
        }
        return [tag for tag, applies in tags.items() if applies]


class Boards:
    """Reads what several viewers need once, and renders for each of them."""

    def __init__(self, table: Table, viewers: Sequence[Viewer]) -> None:
        self.table = table
        self.names = table.names
        views = [table.view(viewer.number) for viewer in viewers] if table.state else []
        self.texts = load_texts(text for view in views for text in view.texts)
        self.chat_lines: dict[str | None, list[Line]] = {}

    def render(self, viewer: Viewer) -> str:
        with timezone.override(viewer.user.zone if viewer.user else UTC):
            # htmx sends the CSRF token as a header, so a pushed form needs none.
            context = {**self.context(viewer), "csrf_token": "NOTPROVIDED"}
            return render_to_string("games/board.html", context)

    def context(self, viewer: Viewer) -> dict[str, Any]:
        table, game = self.table, self.table.game
        view = table.view(viewer.number) if table.state else None
        chat = view.chat if view else Chat()
        context = {
            "game": game,
            "kind": table.kind,
            "url": game.screen_path if viewer is ONLOOKER else game.get_absolute_url(),
            "site_url": settings.SITE_URL,
            "free_seats": table.free_seats,
            "askers": table.askers if game.is_running and viewer.user else (),
            "viewer": viewer,
            "version": game.version_for(viewer.number),
            "now": timezone.now(),
            "has_smtp": settings.HAS_SMTP,
            "names": self.names,
            "players": self.players(viewer, view),
            "chat": self.chat(chat.hidden_topic),
            "last_event": self.last_event(chat.hidden_topic),
            "chat_hidden": chat.hidden_topic is not None,
            "silence": chat.silence and table.kind.silences[chat.silence],
        }
        if view is None:
            return context
        return context | {
            "view": view,
            "me": viewer.number,
            "cards": table.cards,
            "texts": {text: self.texts[text] for text in view.texts if text in self.texts},
            "timer": table.timer_for(viewer.number),
            "guidance": self.guidance(view),
            "draft_slot": table.kind.draft_slot(view),
            "others_awaited": [seat for seat in view.outlook.awaited if seat != viewer.number],
            "last_turn_timer": table.timers.get(LAST_TURN),
            "bots_wait_for_me": bots.wait_only_for(table, viewer.number),
            "nudge": self.nudge(view),
            "stage_template": table.kind.template("stage"),
        }

    def chat(self, hidden_topic: str | None) -> list[Line]:
        if hidden_topic not in self.chat_lines:
            self.chat_lines[hidden_topic] = lines_of(self.table, hidden_topic, CHAT_LINES)
        return self.chat_lines[hidden_topic]

    def last_event(self, hidden_topic: str | None) -> Line | None:
        """What the host has just done is shown to all, whether or not they look at the chat."""
        recent = timezone.now() - EVENT_IS_NEWS_FOR
        events = (line for line in reversed(self.chat(hidden_topic)) if line.author is None)
        return next((line for line in events if line.sent_at > recent), None)

    @cached_property
    def unreachable(self) -> set[int]:
        users = [seat.user for seat in self.table.seats if seat.user]
        prefetch_related_objects(users, *reach.RELATIONS)
        return {user.pk for user in users if not reach.is_reachable(user)}

    def players(self, viewer: Viewer, view: BaseView | None) -> list[Player]:
        game, players = self.table.game, []
        shows_reach = viewer.is_host and not game.is_live and not game.is_finished
        for number, seat in enumerate(self.table.seats):
            in_play: dict[str, Any] = {}
            if view:
                in_play = {
                    "score": view.outlook.scores[number],
                    "presence": view.outlook.presence[number],
                    "awaited": number in view.outlook.awaited,
                    "won": number in (view.outlook.winners or ()),
                }
            players.append(
                Player(
                    seat_id=seat.pk,
                    number=number,
                    name=self.names[number],
                    is_host=seat.user_id is not None and seat.user_id == game.host_id,
                    is_bot=seat.is_bot,
                    is_guest=bool(seat.user and seat.user.is_guest),
                    is_me=seat is viewer.seat,
                    unreachable=shows_reach and seat.user_id in self.unreachable,
                    **in_play,
                )
            )
        return players

    def guidance(self, view: BaseView) -> Guidance:
        outlook = view.outlook
        if outlook.winners:
            return Guidance(self.victory(outlook.winners, outlook.seat), _("The game is over."))
        if outlook.winners is not None:
            return Guidance(_("The game has ended with no winner"), _("Its stories are kept."))
        if outlook.seat is not None and outlook.presence[outlook.seat] is Presence.ARRIVING:
            return Guidance(_("You come in at the next turn"), _("Until then, watch how it goes."))
        if self.table.game.asleep and not outlook.asleep:
            return Guidance(_("The table is asleep"), _("The bots wait until a person is back."))
        if outlook.asleep and not self.clock_runs(view):
            advice = _("It needs %(needed)d players present, and wakes when enough are back.")
            return Guidance(
                _("The table is asleep"), advice % {"needed": self.table.rules.min_players}
            )
        return self.table.kind.guide(view, self.names)

    def victory(self, winners: Sequence[int], me: int | None) -> str:
        names = ", ".join(self.names[seat] for seat in winners)
        if len(winners) > 1:
            return _("%(names)s share the win!") % {"names": names}
        return _("You win!") if me in winners else _("%(name)s wins!") % {"name": names}

    def clock_runs(self, view: BaseView) -> bool:
        timer = self.table.timer_for(view.outlook.seat)
        return bool(timer and timer.due_at)

    def nudge(self, view: BaseView) -> str:
        """Words for the group's own chat."""
        game, outlook = self.table.game, view.outlook
        away = [seat for seat, presence in enumerate(outlook.presence) if presence is Presence.AWAY]
        seats = away if game.asleep else outlook.awaited
        return _("%(names)s: %(table)s is waiting for you. %(link)s") % {
            "names": ", ".join(self.names[seat] for seat in seats) or _("Everyone"),
            "table": game.title,
            "link": f"{settings.SITE_URL}{game.get_absolute_url()}",
        }
