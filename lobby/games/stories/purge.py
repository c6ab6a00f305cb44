"""Removes the copies that erased words leave in this process and in SQLite's log."""

from django.db import connection, transaction

from ..board import boards, chat, rendering

# Moves wait while the log is emptied, so a long reader, such as a backup, is not waited for.
WAIT_FOR_READERS_MS = 250


def forget_words() -> None:
    """Call after erasing stories, drafts or chat. Inside a transaction, it waits for the commit."""
    transaction.on_commit(clear_caches)
    transaction.on_commit(empty_write_ahead_log, robust=True)


def clear_caches() -> None:
    boards.stored_words.cache_clear()
    rendering.part.cache_clear()
    chat.recent_lines.cache_clear()


def empty_write_ahead_log() -> None:
    """SQLite's `secure_delete` blanks the database's pages, but not their older versions there."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={WAIT_FOR_READERS_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
