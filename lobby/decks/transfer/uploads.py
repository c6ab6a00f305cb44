"""Files from a browser. They come as one stream cut into parts, each a request of its own.

A server holds a whole request in memory, proxies cap its size and Django its number of files, so
one request could not carry a deck. The parts wait in storage, where any web process finds them.
"""

from __future__ import annotations

import io
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import msgspec
from django.core.files import File
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from .. import limits
from ..models import UploadPart
from ..refusal import Refusal, about
from .sources import Source, check_totals, from_disk, from_zip, is_clutter

PART_BYTES = 4 * limits.MB

#: The path and size of each file in the stream, in order.
Manifest = list[tuple[str, Annotated[int, msgspec.Meta(ge=0)]]]


def keep(part: UploadPart, content: File[bytes]) -> None:
    """Store one part of an upload. A part that is sent again replaces the first."""
    same = UploadPart.objects.filter(upload=part.upload, sender=part.sender, number=part.number)
    discard(same)
    part.file.save(uuid4().hex, content)


def discard(parts: QuerySet[UploadPart]) -> None:
    for part in parts:
        part.file.delete(save=False)
    parts.delete()


def assemble(parts: QuerySet[UploadPart], manifest: Manifest, stack: ExitStack) -> list[Source]:
    total = sum(size for _path, size in manifest)
    check_totals(len(manifest), total)
    ordered = list(parts.order_by("number"))
    complete = [part.number for part in ordered] == list(range(len(ordered)))
    complete &= all(part.file.storage.exists(part.file.name or "") for part in ordered)
    if not complete or sum(p.file.size for p in ordered) != total:
        raise Refusal(_("Part of the upload did not arrive. Please send the files again."))
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    contents = map(content_of, ordered)
    current = io.BytesIO()
    sources = []
    for index, (path, size) in enumerate(manifest):
        file = folder / str(index)
        with file.open("wb") as out:
            while missing := size - out.tell():
                if not out.write(current.read(missing)):
                    current = io.BytesIO(next(contents))
        sources.append(from_disk(path, file))
    return opened(sources, stack)


def content_of(part: UploadPart) -> bytes:
    with part.file.open("rb") as file:
        return bytes(file.read())


def from_form(files: Iterable[File[bytes]], stack: ExitStack) -> list[Source]:
    """The files of a plain form, sent without JavaScript."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    sources = []
    for index, file in enumerate(files):
        with (folder / str(index)).open("wb") as out:
            shutil.copyfileobj(file, out)
        sources.append(from_disk(file.name or "", folder / str(index)))
    return opened(sources, stack)


def opened(sources: Sequence[Source], stack: ExitStack) -> list[Source]:
    """An upload's files, with each ZIP replaced by what it holds."""
    files = []
    for source in sources:
        if source.suffix == ".zip" and not is_clutter(source.path):
            with about(str(source.path)):
                files += from_zip(stack.enter_context(source.open()))
        else:
            files.append(source)
    check_totals(len(files), sum(file.size for file in files))
    return files
