"""Keeps a slow mail server or push service from holding the database's connections."""

from django.db import connection


def release_database() -> None:
    """Give this thread's connection back to the pool. The next query takes another."""
    if not connection.in_atomic_block:
        connection.close()
