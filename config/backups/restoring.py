"""Puts a backup in the site's place, all at once or not at all."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.core.files.storage import storages
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from lobby.decks.models import Picture
from lobby.games.models import Game, Recording
from lobby.storage import atomic_write

from .. import environment
from ..serving import startup
from . import archive, damage, rows, saving

# More than a page can have been sent while the restore waited for its lock.
VERSIONS_TO_SPARE = 1000
# More than any table has had, for when the database can no longer say.
VERSIONS_UNKNOWN = 1_000_000


def restore(path: Path, replace: bool) -> Iterator[str]:
    """Restore a backup, and yield what the host should be told."""
    with (
        archive.reading(path) as backup,
        TemporaryDirectory(prefix=".restoring-", dir=settings.DATA_DIR) as folder,
    ):
        database = unpack_database(backup, Path(folder))
        aside = None
        if damage.database_is_damaged():
            if not replace:
                raise CommandError("This site's database is damaged. To replace it, add --replace.")
            aside = damage.set_database_aside()
            yield f"The site's database was damaged, and is kept in {aside}"
            yield "Restart any of the site's processes that are running: they still have it open."
        startup.prepare()
        if User.objects.exists() or Game.objects.exists():
            if not replace:
                raise CommandError("This site has players already. To replace it, add --replace.")
            kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
            saving.back_up(kept)
            yield f"The site as it was is kept in {kept}"

        # Files come before the rows that name them, and go after.
        unwanted = {alias: add_files(backup, alias) for alias in archive.FOLDERS}
        with rows.scratch_database(database) as source:
            replace_database(source, least_version=VERSIONS_UNKNOWN if aside else 0)
        yield from restore_key(backup)
        remove_files(unwanted, aside)
        startup.check_files()
        yield f"Restored the backup of {backup.manifest.made_at:%Y-%m-%d %H:%M} UTC."


def unpack_database(backup: archive.Reader, folder: Path) -> Path:
    """The backup's database, checked, and brought up to this release."""
    path = folder / archive.DATABASE
    with backup.open(archive.DATABASE) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)
    with rows.scratch_database(path) as database:
        try:
            is_sound = database.cursor().execute("PRAGMA quick_check").fetchone() == ("ok",)
            is_sound &= User._meta.db_table in database.introspection.table_names()
        except DatabaseError:
            is_sound = False
        if not is_sound:
            raise CommandError("The backup's database is damaged.")
        if startup.is_from_a_later_release(database):
            raise CommandError("The backup is from a later release: upgrade first.")
        is_old = startup.is_from_an_earlier_release(database)
    if is_old:
        rows.migrate(path)
    return path


def add_files(backup: archive.Reader, alias: str) -> set[str]:
    """Copy in the backup's files. Returns the names of the stored files that it does not have."""
    storage, folder = storages[alias], archive.FOLDERS[alias]
    present, wanted = set(saving.names_in(storage)), backup.names_in(folder)
    for name in wanted:
        if name in present:
            with storage.open(name) as content:
                if archive.sha256_of(content) == backup.manifest.sha256[f"{folder}/{name}"]:
                    continue
        with backup.open(f"{folder}/{name}") as content:
            storage.save(name, File(content))
    return present - wanted


def remove_files(unwanted: dict[str, set[str]], aside: Path | None) -> None:
    """Delete these files, but for those that the restored rows name and the backup had lost."""
    named = {
        "default": {picture.path for picture in Picture.objects.only("name")},
        "recordings": set(Recording.objects.values_list("file", flat=True)),
    }
    for alias, names in unwanted.items():
        for name in names - named[alias]:
            if aside:  # no backup of the damaged site could be made, so nothing else holds them
                kept = aside / archive.FOLDERS[alias] / name
                kept.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(storages[alias].path(name), kept)
            else:
                storages[alias].delete(name)


def replace_database(source: BaseDatabaseWrapper, least_version: int = 0) -> None:
    shown = Game.objects.only("revision", "view_revisions").iterator()
    newest = max((g.revision + max(g.view_revisions.values(), default=0) for g in shown), default=0)
    newest = max(newest, least_version)
    with transaction.atomic():
        if connection.vendor == "postgresql":
            lock_every_table()
        rows.replace_rows(source, connection)
        if newest:  # a page that is open ignores a board with a lower version than its own
            Game.objects.update(revision=F("revision") + newest + VERSIONS_TO_SPARE)


def lock_every_table() -> None:
    """Lock PostgreSQL's tables. Writers wait, and readers see the old site until the commit."""
    tables = ", ".join(connection.ops.quote_name(m._meta.db_table) for m in rows.all_models())
    for tries_left in reversed(range(600)):
        try:
            with transaction.atomic():  # to wait while holding some would deadlock with a move
                connection.cursor().execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE NOWAIT")
            return
        except OperationalError:
            if not tries_left:
                raise CommandError("The database is never idle. Stop the site first.") from None
            time.sleep(0.05)


def restore_key(backup: archive.Reader) -> Iterator[str]:
    with backup.open(archive.SECRET_KEY) as content:
        key = content.read()
    if key == settings.SECRET_KEY.encode():
        return
    with atomic_write(settings.SECRET_KEY_FILE, mode=0o600) as file:
        file.write(key)
    if environment.text("SECRET_KEY"):
        yield (
            "SECRET_KEY differs from the backup's, so everyone is signed out. To keep their "
            f"sessions, unset it or set it to the key in {settings.SECRET_KEY_FILE}"
        )
    yield "The secret key has changed: restart any of the site's processes that are running."
