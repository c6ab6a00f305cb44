"""Brings the database up to date. Any number of processes may try at once."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from lobby.decks.starter import load_starter_decks

ADVISORY_LOCK = 0x53746F7279  # "Story"
LONGEST_WAIT = 24 * 3600


def prepare() -> None:
    check_database()
    with one_at_a_time():
        if is_from_a_later_release(connection):
            raise ImproperlyConfigured(
                "The database is from a later release: upgrade again, or restore an older backup "
                "into an empty one."
            )
        call_command("migrate", interactive=False, verbosity=0)
        load_starter_decks()


def is_from_a_later_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    replaced = {old for new in loader.disk_migrations.values() for old in new.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - replaced
    return any(app in loader.migrated_apps for app, _name in unknown)


def is_from_an_earlier_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    return not set(loader.graph.nodes) <= set(loader.applied_migrations)


def check_database() -> None:
    try:
        if connection.vendor == "postgresql":
            # The pool would try for a while, and then say only that it had timed out.
            driver = connection.Database  # type: ignore[attr-defined]
            with connection.wrap_database_errors:
                driver.connect(**connection.get_connection_params()).close()
        connection.introspection.table_names()
    except DatabaseError as error:
        reason = str(error).splitlines()[0].rstrip(".")
        raise ImproperlyConfigured(
            f"The database (DATABASE_URL, or the one in STORYTABLE_DATA) cannot be used: {reason}."
        ) from error


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Either lock is let go when its process dies."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Waiting inside a statement would deadlock with an index being built concurrently.
            ask = "SELECT pg_try_advisory_lock(%s)"
            while not cursor.execute(ask, [ADVISORY_LOCK]).fetchone()[0]:
                time.sleep(0.2)
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        path = settings.DATA_DIR / "starting.lock"
        with closing(sqlite3.connect(path, timeout=LONGEST_WAIT)) as lock:
            lock.execute("BEGIN EXCLUSIVE")  # a file lock that works on every system
            yield
