"""Sends each viewer their own board. A lost push costs a delay: pages compare versions."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction

from ..board.boards import Boards
from ..table import Table, Viewer
from .layers import Message, channel_layer

logger = logging.getLogger(__name__)


def group_of(game_id: int, user_id: int | None) -> str:
    return f"table.{game_id}.{user_id}"


def after_commit(send: Callable[..., None], *args: Any) -> None:
    # A lambda, because Django fails when it logs the failure of a partial.
    transaction.on_commit(lambda: send(*args), robust=True)


def send_boards(table: Table, viewers: Sequence[Viewer]) -> None:
    boards, messages = Boards(table, viewers), {}
    for viewer in viewers:
        board = boards.board(viewer)
        messages[group_of(table.game.pk, viewer.user_id)] = {
            "type": "board",
            "version": board.version,
            "regions": board.regions,
            # Screens share a group, and one whose link has ended may not have been told.
            "screen_link": None if viewer.user else table.game.screen_link,
        }
    send(messages)


def recheck(game_id: int, user_id: int | None) -> None:
    """Have a user's sockets ask again whether they may see this table."""
    send({group_of(game_id, user_id): {"type": "recheck"}})


def send(messages: dict[str, Message]) -> None:
    try:
        channel_layer().post(messages)
    except Exception as error:
        logger.warning("A push was lost: %r", error)
