"""The chat's region, and the lines that may be read just now."""

from collections.abc import Collection, Hashable
from datetime import datetime
from threading import Lock

import msgspec
from cachetools import LRUCache, cached
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..models import Message
from ..regions import Region
from ..table import Table
from ..wording import ANNOUNCEMENTS, REFUSALS
from .context import BoardContext

CHAT_LINES = 40


class Line(msgspec.Struct, frozen=True, cache_hash=True):
    """A message in the chat."""

    id: int
    author: str | None  # None when the table itself speaks
    body: str
    sent_at: datetime
    portrait: str = ""  # none for a host with no seat
    #: For a reply: the id of the story, and its teller's name.
    reply_to: int | None = None
    teller: str = ""
    is_to_everyone: bool = False  # from an event's host


class ChatPanel(Region, frozen=True, kw_only=True):
    template = "games/board/talk/chat.jinja"
    lines: tuple[Line, ...]
    has_earlier: bool
    hidden_note: str
    #: Why this seat may not write just now.
    silence: str
    time_zone: str


def chat_panel(context: BoardContext, lines: tuple[Line, ...]) -> ChatPanel | None:
    if context.on_screen or context.game.one_device:
        return None
    chat, kind = context.chat, context.table.kind
    silence = kind.silences[chat.silence] if chat.silence else ""
    return ChatPanel(
        context.info,
        lines=lines,
        has_earlier=len(lines) >= CHAT_LINES,
        hidden_note="" if chat.hidden_topic is None else str(kind.hidden_chat_note),
        silence=str(silence if context.game.has_chat else REFUSALS["no_chat"]),
        time_zone=context.time_zone,
    )


def shown_messages(table: Table, hidden_topic: str | None) -> QuerySet[Message]:
    messages = table.game.messages.filter(hidden=False)
    return messages if hidden_topic is None else messages.exclude(topic=hidden_topic)


def lines_of(table: Table, hidden_topic: str | None, most: int) -> list[Line]:
    return as_lines(table, shown_messages(table, hidden_topic).order_by("-pk")[:most])[::-1]


def replies_to(table: Table, hidden_topic: str | None, text_ids: Collection[int]) -> list[Line]:
    replies = shown_messages(table, hidden_topic).filter(reply_to__in=text_ids)
    return as_lines(table, replies.order_by("pk"))


def as_lines(table: Table, messages: QuerySet[Message]) -> list[Line]:
    seat_names = table.names
    names = {seat.user_id: seat.name for seat in table.all_seats}
    names |= {seat.user_id: name for seat, name in zip(table.seats, seat_names, strict=True)}
    portraits = dict(zip((seat.user_id for seat in table.seats), table.portraits, strict=True))
    columns = ("pk", "author", "author__name", "event", "body", "sent_at", "reply_to")
    rows = messages.values_list(*columns, "reply_to__seat__number")
    lines = []
    for pk, author, account_name, event, body, sent_at, reply_to, number in rows:
        name = (author and names.get(author)) or account_name or _("A former player")
        if event:
            words = ANNOUNCEMENTS[event] % {"name": name, "body": body}
            lines.append(Line(pk, None, words, sent_at, is_to_everyone=bool(body)))
        else:
            portrait = portraits.get(author, "") if author else ""
            teller = seat_names[number] if reply_to else ""
            lines.append(Line(pk, name, body, sent_at, portrait, reply_to, teller))
    return lines


def chat_key(table: Table, names: tuple[str, ...], hidden_topic: str | None) -> Hashable:
    """The cache key of a chat. Whatever changes the chat raises the table's revision."""
    game = table.game
    return game.slug, game.revision, names, table.portraits, hidden_topic, get_language()


@cached(LRUCache(1000), key=chat_key, lock=Lock())
def recent_lines(
    table: Table, names: tuple[str, ...], hidden_topic: str | None
) -> tuple[Line, ...]:
    return tuple(lines_of(table, hidden_topic, CHAT_LINES))
