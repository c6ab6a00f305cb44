"""Recognises a damaged SQLite database, and moves it out of a restore's way."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from shutil import move

from django.conf import settings
from django.db import connection
from django.utils import timezone

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
PRIMARY_CODE = 0xFF


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def database_is_damaged() -> bool:
    """Whether the SQLite file is damaged. Always False on PostgreSQL."""
    if connection.vendor != "sqlite" or not database_file().exists():
        return False
    try:
        with closing(sqlite3.connect(f"{database_file().as_uri()}?mode=ro", uri=True)) as database:
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except sqlite3.Error as error:
        return error.sqlite_errorcode & PRIMARY_CODE in DAMAGE


def set_database_aside() -> Path:
    """Move the database's files to a new folder, and return that."""
    connection.close()
    folder = Path(settings.DATA_DIR, f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}")
    folder.mkdir(mode=0o700)
    # The log goes first: left behind, it would be played into the new database.
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            move(f"{database_file()}{ending}", folder)
    return folder
