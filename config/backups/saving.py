"""Makes a backup of one moment, while the site runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.storage import Storage, storages
from django.core.management import CommandError
from django.db import connection, transaction

from lobby.storage import UNFINISHED, atomic_write

from ..serving.startup import is_from_a_later_release, is_from_an_earlier_release
from . import archive, rows


def back_up(path: Path) -> None:
    if "django_migrations" not in connection.introspection.table_names():
        raise CommandError(
            f"There is no site in {settings.DATA_DIR}. Set STORYTABLE_DATA and DATABASE_URL as "
            "they are set for the server."
        )
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    with (
        TemporaryDirectory(prefix=".storytable-", dir=path.parent) as folder,
        atomic_write(path, mode=0o600) as file,
        archive.writing(file) as writer,
    ):
        # One pass catches a file that is deleted after the snapshot, the other one that is added
        # before it.
        add_new_files(writer)
        snapshot(database := Path(folder, archive.DATABASE))
        add_new_files(writer)
        with database.open("rb") as content:
            writer.add(archive.DATABASE, content)
        writer.add(archive.SECRET_KEY, BytesIO(settings.SECRET_KEY.encode()))


def names_in(storage: Storage, folder: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = storage.listdir(folder)
        yield from (folder + name for name in files if not name.endswith(UNFINISHED))
        for name in folders:
            yield from names_in(storage, f"{folder}{name}/")


def add_new_files(writer: archive.Writer) -> None:
    for alias, folder in archive.FOLDERS.items():
        storage = storages[alias]
        for name in names_in(storage):
            with suppress(FileNotFoundError):
                # A file changes only when a damaged one is mended.
                if writer.sizes.get(f"{folder}/{name}") != storage.size(name):
                    with storage.open(name) as content:
                        writer.add(f"{folder}/{name}", content)


def snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        # VACUUM leaves out the free pages, where erased stories may linger.
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as live:
            live.execute("VACUUM INTO ?", [str(path)])
        return
    if is_from_an_earlier_release(connection) or is_from_a_later_release(connection):
        raise CommandError("The database is from another release: back it up with that release.")
    rows.migrate(path)
    with rows.scratch_database(path) as copy, transaction.atomic(), transaction.atomic(copy.alias):
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        rows.replace_rows(connection, copy)
