"""Passing one device round, and moving on it. Each takes the locked table."""

from accounts.models import User
from lobby.engine.log import Played
from lobby.engine.values import IllegalMove, Move

from ..forms.moves import Writing
from ..table import Table
from ..transaction.locked_table import LockedTable
from . import player


def check_is_current(table: Table, version_key: str) -> None:
    """Refuse a form from an earlier board, which another player may have been holding."""
    if version_key != f"v{table.game.revision}":
        raise IllegalMove("device_passed")


def hand_to(table: LockedTable, host: User, number: int | None, version_key: str) -> None:
    """Show a seat's view or, with None, cover the device."""
    table.require_host(host)
    game = table.game
    if not (game.one_device and game.is_running):
        raise IllegalMove("over" if game.is_finished else "unknown_move")
    if number == game.holder:
        raise IllegalMove("repeated")
    check_is_current(table, version_key)
    is_allowed = table.can_be_covered if number is None else number in table.next_holders
    if not is_allowed:
        raise IllegalMove("device_passed")
    game.holder = number
    table.mark_changed()


def play(table: LockedTable, host: User, move: Move, writing: Writing | None, key: str) -> None:
    """The holder's move or, in a joint stage, the same move by each seat until the stage ends."""
    style = table.kind.one_device
    if not (style and style.is_joint(table.view(None))):
        player.play(table, host, move, writing, key)
        return
    for wait in table.rules.waiting(table.state):
        table.apply(Played(wait.seat, move), key)
        key = ""
        if not style.is_joint(table.view(None)):
            break
