"""Keeps slow work from holding one of the pool's few database connections."""

from django.db import connection


def release_connection() -> None:
    """Gives this thread's connection back. Its next query takes another."""
    if not connection.in_atomic_block:
        connection.close()


def finish_background_work() -> None:
    """Tidy up in a thread that lives on, as Django does after a request.

    Opening SQLite costs more than a move's queries, so it stays open. PostgreSQL's connection
    goes back to its pool.
    """
    if connection.vendor != "sqlite" or connection.errors_occurred:
        release_connection()
