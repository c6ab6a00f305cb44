"""Keeping cards' pictures in storage, for as long as a card or a game needs them."""

import hashlib
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _

from . import limits, uploads
from .files import drawings, photos
from .files.sources import Source
from .models import Edition, Picture, UploadPart
from .refusal import Refusal

# Far longer than any import, whose pictures belong to no card until its last step.
MARGIN = timedelta(days=1)


def store(source: Source) -> tuple[Picture, bool]:
    """The picture, and whether anything unsafe was taken out of it."""
    is_drawing = source.suffix == ".svg"
    original = source.read(limits.DRAWING_BYTES if is_drawing else limits.PICTURE_BYTES)
    if not original:
        raise Refusal(_("The file is empty."))
    digest = hashlib.sha256(original).hexdigest()
    if not is_drawing and (known := made_from(digest)):
        return known, False
    made = drawings.redraw(original) if is_drawing else photos.develop(original)
    picture = Picture(
        name=f"{hashlib.sha256(made.content).hexdigest()[:32]}.{made.extension}",
        width=made.width,
        height=made.height,
        likeness=made.likeness,
        source="" if is_drawing else digest,
    )
    # The row comes first: it keeps the clean-up away, and no file is ever left without one.
    Picture.objects.bulk_create(
        [picture], update_conflicts=True, unique_fields=["name"], update_fields=["used_at"]
    )
    write(picture.path, made.content)
    return picture, made.censored


def made_from(digest: str) -> Picture | None:
    known = Picture.objects.filter(source=digest)
    picture = known.first() if known.update(used_at=timezone.now()) else None
    return picture if picture and default_storage.exists(picture.path) else None


def write(path: str, content: bytes) -> None:
    if not default_storage.exists(path):
        saved_as = default_storage.save(path, ContentFile(content))
        if saved_as != path:  # another process has just stored the same
            default_storage.delete(saved_as)


def forget_unused() -> None:
    """Deletes editions without a game, pictures without a use, and abandoned uploads."""
    long_ago = timezone.now() - MARGIN
    forget_editions(long_ago)
    forget_pictures(long_ago)
    uploads.discard(UploadPart.objects.filter(created_at__lt=long_ago))


def forget_editions(before: datetime) -> None:
    old = Edition.objects.filter(used_at__lt=before)
    unreferenced = {relation.name: None for relation in Edition._meta.related_objects}
    for pk in list(old.filter(**unreferenced).values_list("pk", flat=True)):
        with transaction.atomic():
            if edition := old.select_for_update().filter(pk=pk).first():
                edition.delete()


def forget_pictures(before: datetime) -> None:
    old = Picture.objects.filter(used_at__lt=before)
    for pk in list(old.filter(cards=None, editions=None).values_list("pk", flat=True)):
        # The file goes under the row's lock, so an import of the same picture writes it anew.
        with suppress(ProtectedError), transaction.atomic():
            picture = old.select_for_update().filter(pk=pk).first()
            if picture and not picture.editions.exists():
                picture.delete()
                default_storage.delete(picture.path)
