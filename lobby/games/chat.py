"""A table's chat, as it may be read just now."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from .table import Table
from .wording import ANNOUNCEMENTS


@dataclass(frozen=True)
class Line:
    id: int
    author: str | None  # None when the table itself speaks
    body: str
    sent_at: datetime


def lines_of(table: Table, hidden_topic: str | None, most: int) -> list[Line]:
    messages = table.game.messages.filter(hidden=False).order_by("-pk")
    if hidden_topic is not None:
        messages = messages.exclude(topic=hidden_topic)
    names = {seat.user_id: seat.name for seat in table.all_seats}
    names |= {seat.user_id: name for seat, name in zip(table.seats, table.names, strict=True)}
    rows = messages.values_list("pk", "author", "author__name", "event", "body", "sent_at")
    lines = []
    for pk, author, account_name, event, body, sent_at in reversed(rows[:most]):
        name = (author and names.get(author)) or account_name or _("A former player")
        if event:
            lines.append(Line(pk, None, ANNOUNCEMENTS[event] % {"name": name}, sent_at))
        else:
            lines.append(Line(pk, name, body, sent_at))
    return lines
