"""The forms of a table's page that come by socket as well as by POST, read under the lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict

from accounts import limits
from accounts.http.requests import status_of
from accounts.models import User
from lobby.engine.values import IllegalMove

from ..forms.chat import ChatForm
from ..forms.responses import ReactionForm
from ..forms.submitted import one_time_key, valid
from ..models import Message
from ..table import Table
from ..transaction.locked_table import LockedTable
from ..wording import refusal_in_words
from . import one_device, player, responses


@contextmanager
def unless_repeated(was_done: Callable[[], bool]) -> Iterator[None]:
    """Turn any refusal into "repeated", if this same form has already acted."""
    try:
        yield
    except (IllegalMove, ValidationError):
        if was_done():
            raise IllegalMove("repeated") from None
        raise


def move(table: LockedTable, user: User, data: QueryDict) -> None:
    shares_a_device = table.game.one_device and table.game.is_running
    (table.require_host if shares_a_device else table.require_player)(user)
    form_class = table.kind.move_forms.get(data.get("move", ""))
    if form_class is None:
        raise IllegalMove("unknown_move")
    key = one_time_key(user.pk, data)
    with unless_repeated(lambda: table.has_logged(key)):
        if shares_a_device:
            one_device.check_is_current(table, data.get("key", ""))
        form = valid(form_class(data, table))
        chosen, writing = form.move(), form.writing()
    (one_device.play if shares_a_device else player.play)(table, user, chosen, writing, key)


def say(table: LockedTable, user: User, data: QueryDict) -> None:
    fields = valid(ChatForm(data)).cleaned_data
    key = one_time_key(user.pk, data)
    with unless_repeated(lambda: bool(key) and table.game.messages.filter(key=key).exists()):
        check_chat_limit(table, user)
        player.say(table, user, fields["message"], key, fields["reply_to"])


def react(table: LockedTable, user: User, data: QueryDict) -> None:
    fields = valid(ReactionForm(data)).cleaned_data
    kind = fields["give"] or fields["withdraw"]
    responses.react(table, user, fields["story"], kind, wanted=bool(fields["give"]))


def check_chat_limit(table: LockedTable, user: User) -> None:
    """Refuse a user who chats too fast. It counts rows, so that no locked game waits for Redis."""
    since = table.now - timedelta(seconds=limits.CHAT.seconds)
    recent = Message.objects.filter(author=user, sent_at__gt=since, sent_at__lte=table.now)
    if recent.filter(event="").count() >= limits.CHAT.most:
        raise limits.TooMany(limits.CHAT.refusal)


FORMS = {"move": move, "say": say, "react": react}


def refusal_notice(
    error: IllegalMove | ValidationError, table: Table, data: QueryDict
) -> tuple[dict[str, Any], HTTPStatus]:
    """A refusal in a sentence, beside what was typed."""
    typed = data.get("text") or data.get("message")
    if isinstance(error, ValidationError):
        notice = {"refusal": error.messages[0], "typed": typed, "is_about_input": True}
        return notice, status_of(error)
    words = refusal_in_words(error, table.kind, table.names)
    if error.code == "repeated":
        return {"refusal": words, "calm": True, "repeated": True}, HTTPStatus.CONFLICT
    return {"refusal": words, "typed": typed}, HTTPStatus.CONFLICT
