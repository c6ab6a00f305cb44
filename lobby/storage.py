"""Writes files so that each appears whole or not at all, whatever stops the writing."""

from __future__ import annotations

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

#: Ends the name of a file that is still being written, or whose writer was killed.
UNFINISHED = ".unfinished"
POSTGRESQL_DISK_FULL = "53100"


@contextmanager
def atomic_write(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """Opens a file that takes the place of `path` once it is complete and on the disk."""
    draft = path.with_name(f".{uuid4().hex}{UNFINISHED}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut. Windows and some network disks cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


class AtomicFileStorage(FileSystemStorage):
    """Django's storage on disk, with no half-written file. Saving to a taken name replaces it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)

    def _save(self, name: str, content: File[bytes]) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, self.file_permissions_mode or 0o666) as file:
            file.writelines(content.chunks())
        return name.replace("\\", "/")


def is_disk_full(error: BaseException | None) -> bool:
    """Whether a file or either database gave this error, or its cause, for lack of room."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_disk_full(error.__cause__)
    )
