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
from datetime import timedelta
from pathlib import Path
from typing import Annotated
from uuid import UUID, uuid4

import msgspec
from django.core.files import File
from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from .. import limits
from ..models import Deck, QueuedImport, UploadPart
from ..owners import quotas
from ..refusal import Refusal, about
from .sources import Source, check_totals, from_disk, from_zip, is_clutter

PART_BYTES = 4 * limits.MB
#: Smaller, so that a phone with a poor signal has less to send again.
PLAYERS_PART_BYTES = limits.MB // 2
ABANDONED_AFTER = timedelta(hours=1)

#: The path and size of each file in the stream, in order.
Manifest = list[tuple[str, Annotated[int, msgspec.Meta(ge=0)]]]


def keep(part: UploadPart, content: File[bytes]) -> None:
    """Store one part of an upload. A part that is sent again replaces the first."""
    same = UploadPart.objects.filter(upload=part.upload, sender=part.sender, number=part.number)
    discard(same)
    part.size = content.size
    part.file.save(uuid4().hex, content)


def check_room(deck: Deck, sender_id: int | None, upload: UUID, size: int, cards: int) -> None:
    """Refuse an upload of so many bytes and cards that a player's deck could not take."""
    if deck.owner_id is None:
        return
    quotas.check_room(deck.owner_id, cards=max(cards, 1))
    if size > limits.PLAYERS_WAITING_BYTES:
        most = limits.PLAYERS_WAITING_BYTES // limits.MB
        raise Refusal(
            _("The files come to more than %(most)d MB. Send fewer at once.") % {"most": most}
        )
    waiting = UploadPart.objects.filter(deck__owner=deck.owner_id, sender=sender_id)
    others = waiting.exclude(upload=upload)
    active = waiting.filter(created_at__gt=timezone.now() - ABANDONED_AFTER).values("upload")
    discard(
        others.exclude(upload__in=active).exclude(upload__in=QueuedImport.objects.values("upload"))
    )
    held = others.aggregate(all=Sum("size", default=0))["all"]
    if held + size > limits.PLAYERS_WAITING_BYTES or others.count() > limits.FILES:
        raise Refusal(
            _("Other uploads are still waiting to be added. Please try again in an hour.")
        )


def keep_files(
    files: Sequence[File[bytes]], deck: Deck, sender_id: int | None
) -> tuple[UUID, Manifest]:
    """Store the files of a plain form as an upload, a part each."""
    upload, total = uuid4(), sum(file.size for file in files)
    check_room(deck, sender_id, upload, total, 1)
    for number, file in enumerate(files):
        keep(UploadPart(upload=upload, number=number, deck=deck, sender_id=sender_id), file)
    return upload, [(file.name or "", file.size) for file in files]


def discard(parts: QuerySet[UploadPart]) -> None:
    found = list(parts)
    for part in found:
        part.file.delete(save=False)
    UploadPart.objects.filter(pk__in=[part.pk for part in found]).delete()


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
