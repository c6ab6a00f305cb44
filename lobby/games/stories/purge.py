"""Removes the copies that erased words leave in this process and in SQLite's log."""

from django.db import connection, transaction

from ..board import chat, legacy, rendering, words
from ..transaction import queries

# Moves wait while the log is emptied, so a long reader, such as a backup, is not waited for.
WAIT_FOR_READERS_MS = 250


def forget_words() -> None:
    """Remove the copies of erased stories, drafts or chat. In a transaction, after its commit."""
    transaction.on_commit(clear_caches)
    transaction.on_commit(empty_write_ahead_log, robust=True)


def clear_caches() -> None:
    words.stored_words.cache_clear()
    rendering.render_region.cache_clear()
    legacy.part.cache_clear()
    chat.recent_lines.cache_clear()


def empty_write_ahead_log() -> None:
    """Empty SQLite's log, whose older versions of pages `secure_delete` does not blank."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    queries.truncate_sqlite_log(WAIT_FOR_READERS_MS)
