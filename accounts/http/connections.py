"""Keeps slow work from holding one of the pool's few database connections."""

from django.db import connection


def release_connection() -> None:
    """Gives this thread's connection back. Its next query takes another."""
    if not connection.in_atomic_block:
        connection.close()
