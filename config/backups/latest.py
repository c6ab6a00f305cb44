"""Remembers when the last backup was made, in a small file in the data folder."""

from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from lobby.storage import atomic_write


def record() -> Path:
    return Path(settings.DATA_DIR, "last-backup")


def note_backup() -> None:
    with atomic_write(record()) as file:
        file.write(f"{timezone.now().isoformat()}\n".encode())


def last_backup_at() -> datetime | None:
    """When `backup` last finished with this data folder, or None if it never has."""
    try:
        return datetime.fromisoformat(record().read_text().strip())
    except (OSError, ValueError):
        return None
