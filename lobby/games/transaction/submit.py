"""`submit()`, through which every change to a game goes: a player's, a timer's or an admin's."""

import time
from collections.abc import Callable

from django.db import transaction

from lobby.engine.values import IllegalMove

from ..deadlines import outage, timers
from ..metrics import MOVE_SECONDS
from ..models import Game
from ..sockets import broadcast
from . import queries
from .locked_table import LockedTable
from .save import save

Action = Callable[[LockedTable], object]


def locked_game(game_id: int) -> Game:
    if game := queries.lock_game(game_id):
        return game
    raise Game.DoesNotExist


def submit(game_id: int, action: Action | None = None) -> LockedTable:
    """Lock a game, act on it, save it, and push what changed after the commit.

    Timers that have run out act first, each in its own transaction, whether or not the sweep has
    come by. An action refuses by raising IllegalMove, and then nothing of it is kept.
    """
    began = time.perf_counter()
    outage.give_back_time_to(game_id)
    late = False
    while True:
        with transaction.atomic():
            table = LockedTable(locked_game(game_id))
            expired = timers.expire_one(table)
            if action and not expired:
                try:
                    action(table)
                except IllegalMove as refusal:
                    refusal.late = late
                    raise
            if viewers := save(table):
                broadcast.after_commit(broadcast.send_boards, table, viewers)
        if not expired:
            transaction.on_commit(lambda: MOVE_SECONDS.observe(time.perf_counter() - began))
            return table
        late |= table.deadline_passed
