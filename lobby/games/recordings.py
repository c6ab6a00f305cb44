"""Spoken stories: stored apart from what is public, and served only by a view that checks."""

import re
from datetime import timedelta
from http import HTTPStatus
from typing import IO

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from . import audio
from .models import Recording, Seat

KEPT_UNUSED = timedelta(hours=1)


def store(seat: Seat, upload: IO[bytes]) -> Recording:
    mp3, seconds = audio.to_mp3(upload)
    recording = Recording(seat=seat, seconds=round(seconds))
    recording.file.save(f"{recording.key}.mp3", ContentFile(mp3))
    return recording


def delete(recordings: QuerySet[Recording]) -> None:
    files = [recording.file for recording in recordings]
    recordings.delete()
    transaction.on_commit(lambda: [file.delete(save=False) for file in files], robust=True)


def unused() -> QuerySet[Recording]:
    """Takes that were discarded or recorded over, and those of tables that are gone."""
    return Recording.objects.filter(texts=None, drafts=None)


def forget_unused() -> None:
    delete(unused().filter(created_at__lt=timezone.now() - KEPT_UNUSED))


def serve(request: HttpRequest, recording: Recording) -> HttpResponse:
    """Safari plays nothing from a server that does not answer range requests."""
    with recording.file.open("rb") as file:
        content = file.read()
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
