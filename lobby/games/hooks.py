"""Where other apps plug into a table's life, from their `ready()`."""

from accounts.hooks import Hook

from .transaction.locked_table import LockedTable

#: A game has just ended, with or without winners. This runs once, inside the transaction that
#: ends it and after `Seat.won` is set. So an error undoes the move: put slow work in the outbox.
game_ended: Hook[[LockedTable], None] = Hook()
