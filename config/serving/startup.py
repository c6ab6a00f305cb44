"""Brings the database up to date. Any number of processes may try at once."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from lobby.decks.starter import load_starter_decks, mend_starter_pictures

from ..jobs.missing_files import find_missing_files

logger = logging.getLogger(__name__)

# Not the first release's number, which may still be locked on one of PgBouncer's connections.
ADVISORY_LOCK = 0x5374617274  # "Start"
LONGEST_WAIT = 24 * 3600
LEAST_ROOM = 64 * 1024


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


def prepare_if_needed() -> None:
    """Set up the database for a command that is run before the server has ever started."""
    check_database()
    if is_from_an_earlier_release(connection):
        prepare()


def check_files() -> None:
    """Brings back the starter cards' pictures, and logs what else storage has lost."""
    try:
        if mended := mend_starter_pictures():
            logger.warning("Starter cards were missing or damaged, and are back: %d.", mended)
    except OSError as error:
        logger.error("Lost starter cards cannot be stored again: %s.", error.strerror)
    if missing := find_missing_files(thorough=True):
        logger.warning(missing.report())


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
            connect_past_the_pool().close()
        connection.introspection.table_names()
    except DatabaseError as error:
        reason = str(error).splitlines()[0].rstrip(".")
        if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < LEAST_ROOM:
            reason = "the disk is full"  # SQLite, with no room for its index, says "I/O error"
        raise ImproperlyConfigured(
            f"The database (DATABASE_URL, or the one in STORYTABLE_DATA) cannot be used: {reason}."
        ) from error


def connect_past_the_pool() -> Any:
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        return driver.connect(**connection.get_connection_params())


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Hold the start lock, so that one process migrates at a time. It ends if the process dies."""
    if connection.vendor == "postgresql":
        # A transaction holds the lock. A session's would stay behind on PgBouncer's connection.
        with connect_past_the_pool() as holder:
            # Waiting inside a statement would deadlock with an index being built concurrently.
            ask = "SELECT pg_try_advisory_xact_lock(%s)"
            while not holder.execute(ask, [ADVISORY_LOCK]).fetchone()[0]:
                holder.rollback()
                time.sleep(0.2)
            holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
    else:
        with FileLock(settings.DATA_DIR / "starting.lock", timeout=LONGEST_WAIT):
            yield
