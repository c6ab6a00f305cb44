"""Spoken stories: stored apart from what is public, and served only by a view that checks."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import IO

from django.core.files.base import ContentFile
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User

from ..models import Recording, Seat, new_token, recordings_storage
from . import transcode_queue

logger = logging.getLogger(__name__)

KEPT_UNUSED = timedelta(hours=1)


def store(seat: Seat, upload: IO[bytes], key: str | None = None) -> Recording:
    """Convert an upload and keep it as a recording.

    If a recording has this key by the time that the upload is converted, that is returned.
    """
    mp3, seconds = transcode_queue.to_mp3(upload)
    key = key or new_token()
    name = recordings_storage().save(f"{key}.mp3", ContentFile(mp3))
    try:
        fields = {"seat": seat, "file": name, "seconds": round(seconds)}
        return Recording.objects.get_or_create(key=key, defaults=fields)[0]
    except DatabaseError:
        with suppress(DatabaseError):  # then it is left to `forget_stray_files`
            if not Recording.objects.filter(file=name).exists():
                delete_files([name])
        raise


def delete(recordings: QuerySet[Recording]) -> None:
    names = list(recordings.values_list("file", flat=True))
    recordings.delete()
    transaction.on_commit(lambda: delete_files(names), robust=True)


def delete_files(names: Iterable[str]) -> None:
    """Delete recordings' files. One that stays has no row, so `forget_stray_files` tries again."""
    for name in names:
        try:
            recordings_storage().delete(name)
        except OSError as error:
            logger.error("A recording's file could not be deleted yet: %s", error)


def files_of(user: User) -> list[str]:
    return list(Recording.objects.filter(seat__user=user).values_list("file", flat=True))


def warnings_about(files: list[str]) -> list[str]:
    """What to tell a teller if any of these files has outlived its row."""
    kept = set(Recording.objects.filter(file__in=files).values_list("file", flat=True))
    if not any(recordings_storage().exists(name) for name in files if name not in kept):
        return []
    return [
        _(
            "A recording’s file could not be deleted from the site’s disk yet. "
            "No one can play it here, and the site tries again every hour."
        )
    ]


def unused() -> QuerySet[Recording]:
    """Takes that were discarded or recorded over, and those of tables that are gone."""
    return Recording.objects.filter(texts=None, drafts=None)


def forget_unused() -> None:
    delete(unused().filter(created_at__lt=timezone.now() - KEPT_UNUSED))


def forget_stray_files() -> None:
    """Deletes the files that have no row, as a crash or a failed deletion leaves them."""
    storage = recordings_storage()
    # Beside an empty database, the files are more likely waiting for the right one.
    if not storage.exists("") or not Seat.objects.exists():
        return
    # An upload and a restore both write a file before its row.
    settled = timezone.now() - KEPT_UNUSED
    strays = set(storage.listdir("")[1]) - set(Recording.objects.values_list("file", flat=True))
    for name in strays:
        with suppress(FileNotFoundError):
            if storage.get_modified_time(name) < settled:
                delete_files([name])


def read(recording: Recording) -> bytes | None:
    """A recording's bytes, or None if the site has lost its file."""
    try:
        with recording.file.open("rb") as file:
            return bytes(file.read())
    except OSError as error:
        logger.error("The file of %s cannot be read: %s", recording, error)
        return None


def serve(request: HttpRequest, recording: Recording) -> HttpResponse:
    """Answer with a recording, or the range of it that is asked for, which Safari insists on."""
    content = read(recording)
    if content is None:
        words = _("This recording is missing from the site’s disk.")
        return HttpResponseNotFound(words, "text/plain; charset=utf-8")
    size, headers = len(content), {"Accept-Ranges": "bytes"}
    asked = re.fullmatch(r"bytes=(\d{0,18})-(\d{0,18})", request.headers.get("Range", ""))
    if not asked or not any(asked.groups()):
        return HttpResponse(content, "audio/mpeg", headers=headers)

    first, last = asked.groups()
    start = int(first) if first else max(0, size - int(last))
    end = min(int(last), size - 1) if first and last else size - 1
    if start > end:
        headers["Content-Range"] = f"bytes */{size}"
        return HttpResponse(status=HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, headers=headers)
    headers["Content-Range"] = f"bytes {start}-{end}/{size}"
    part = content[start : end + 1]
    return HttpResponse(part, "audio/mpeg", status=HTTPStatus.PARTIAL_CONTENT, headers=headers)
