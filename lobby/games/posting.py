"""The forms of a table's page that come by socket as well as by POST, read under the lock."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict

from accounts import limits
from accounts.http import status_of
from accounts.models import User
from lobby.engine.values import IllegalMove

from . import actions
from .forms import ChatForm, one_time_key, valid
from .sitting import Sitting
from .table import Table
from .wording import refusal_in_words


def move(sitting: Sitting, user: User, data: QueryDict) -> None:
    sitting.admit_player(user)
    form_class = sitting.kind.move_forms.get(data.get("move", ""))
    if form_class is None:
        raise IllegalMove("unknown_move")
    form = valid(form_class(data, sitting))
    actions.play(sitting, user, form.move(), form.writing(), one_time_key(user.pk, data))


def say(sitting: Sitting, user: User, data: QueryDict) -> None:
    message = valid(ChatForm(data)).cleaned_data["message"]
    limits.CHAT.spend(user.pk)
    actions.say(sitting, user, message, one_time_key(user.pk, data))


FORMS = {"move": move, "say": say}


def refusal_notice(
    error: IllegalMove | ValidationError, table: Table, data: QueryDict
) -> tuple[dict[str, Any], HTTPStatus]:
    """A refusal in a sentence, beside what was typed."""
    typed = data.get("text") or data.get("message")
    if isinstance(error, ValidationError):
        return {"refusal": error.messages[0], "typed": typed}, status_of(error)
    words = refusal_in_words(error, table.kind, table.names)
    if error.code == "repeated":
        return {"refusal": words, "calm": True}, HTTPStatus.CONFLICT
    return {"refusal": words, "typed": typed}, HTTPStatus.CONFLICT
