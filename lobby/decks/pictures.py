"""Keeping cards' pictures in storage, for as long as a card or a game needs them."""

import hashlib
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.storage import UNFINISHED

from . import limits
from .models import Edition, Picture, QueuedImport, UploadPart
from .models.pictures import FOLDERS, path_of
from .refusal import Refusal
from .transfer import photos, svg, uploads
from .transfer.sources import Source
from .words.typesetting import typeset

# Far longer than any import, whose pictures belong to no card until its last step.
MARGIN = timedelta(days=1)


def store(source: Source, owner_id: int | None = None) -> tuple[Picture, bool]:
    """Store a picture. Returns it, and whether anything unsafe was taken out of it."""
    is_drawing = source.suffix == ".svg"
    if is_drawing and owner_id:  # even with no script in it, a drawing can hang a phone
        raise Refusal(_("An SVG drawing cannot be used here. Save it as a PNG."))
    most = limits.PLAYERS_PICTURE_BYTES if owner_id else limits.PICTURE_BYTES
    original = source.read(limits.DRAWING_BYTES if is_drawing else most)
    if not original:
        raise Refusal(_("The file is empty."))
    digest = hashlib.sha256(original).hexdigest()
    if not is_drawing and (known := made_from(digest, owner_id)):
        return known, False
    made = svg.redraw(original) if is_drawing else photos.develop(original, trusted=not owner_id)
    return save(made, owner_id, "" if is_drawing else digest), made.censored


def store_word(word: str, shape: tuple[int, int], owner_id: int | None) -> Picture:
    return save(photos.WebPicture(typeset(word, *shape), "svg", *shape), owner_id)


def copy_for(picture: Picture, owner_id: int | None) -> Picture:
    """The same picture as that owner's, or with none as the site's."""
    if (content := read_whole(picture.name)) is None:
        raise Refusal(_("A picture is missing from storage. Delete its card, or add it again."))
    extension = picture.name.rpartition(".")[2]
    made = photos.WebPicture(
        content, extension, picture.width, picture.height, bytes(picture.likeness)
    )
    return save(made, owner_id, picture.source)


def save(made: photos.WebPicture, owner_id: int | None, source: str = "") -> Picture:
    picture = Picture(
        name=name_for(made, owner_id),
        owner_id=owner_id,
        size=len(made.content),
        width=made.width,
        height=made.height,
        likeness=made.likeness,
        source=source,
    )
    # The row comes first: it keeps the clean-up away, and no file is ever left without one.
    Picture.objects.bulk_create(
        [picture], update_conflicts=True, unique_fields=["name"], update_fields=["used_at"]
    )
    write(picture.path, made.content)
    return picture


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def name_for(made: photos.WebPicture, owner_id: int | None = None) -> str:
    owner = f"-{owner_id}" if owner_id else ""
    return f"{digest_of(made.content)}{owner}.{made.extension}"


def is_whole(name: str, content: bytes) -> bool:
    """Whether a file's content matches its name, which is the content's hash."""
    return name.startswith(digest_of(content))


def read_whole(name: str) -> bytes | None:
    """A picture's bytes, or None if it is missing, unreadable or damaged."""
    try:
        with default_storage.open(path_of(name)) as file:
            content: bytes = file.read()
    except OSError:
        return None
    return content if is_whole(name, content) else None


def stored_names(folder: str = "cards") -> set[str]:
    try:
        return set(default_storage.listdir(folder)[1])
    except OSError:
        return set()


def made_from(digest: str, owner_id: int | None = None) -> Picture | None:
    known = Picture.objects.filter(source=digest, owner=owner_id)
    if owner_id is None:  # nor one whose owner's row was deleted by hand
        known = known.exclude(name__contains="-")
    picture = known.first() if known.update(used_at=timezone.now()) else None
    return picture if picture and read_whole(picture.name) else None


def write(path: str, content: bytes) -> None:
    if read_whole(path.rpartition("/")[2]) is None:
        default_storage.save(path, ContentFile(content))


def forget_unused() -> None:
    """Deletes editions without a game, pictures without a use, and abandoned uploads."""
    long_ago = timezone.now() - MARGIN
    forget_editions(long_ago)
    forget_pictures(long_ago)
    uploads.discard(UploadPart.objects.filter(created_at__lt=long_ago))
    QueuedImport.objects.filter(created_at__lt=long_ago).delete()
    forget_leftovers(long_ago)


def forget_leftovers(before: datetime) -> None:
    """Delete what a killed process left: unfinished pictures, and uploads' parts with no row."""
    parts = {f"incoming/{name}" for name in stored_names("incoming")}
    parts.difference_update(UploadPart.objects.values_list("file", flat=True))
    files = (f"{folder}/{name}" for folder in FOLDERS for name in stored_names(folder))
    unfinished = {path for path in files if path.endswith(UNFINISHED)}
    for path in parts | unfinished:
        with suppress(FileNotFoundError):
            if default_storage.get_modified_time(path) < before:
                default_storage.delete(path)


def forget_editions(before: datetime) -> None:
    old = Edition.objects.filter(used_at__lt=before)
    unreferenced = {relation.name: None for relation in Edition._meta.related_objects}
    for pk in list(old.filter(**unreferenced).values_list("pk", flat=True)):
        with transaction.atomic():
            if edition := old.select_for_update().filter(pk=pk).first():
                edition.delete()


def forget_pictures(before: datetime) -> None:
    delete_unused(Picture.objects.filter(used_at__lt=before))


def forget_unused_of(owner_id: int) -> None:
    """Delete at once what an owner no longer uses, unless an import may be about to use it."""
    now = timezone.now()
    if not QueuedImport.objects.filter(deck__owner=owner_id, outcome__isnull=True).exists():
        delete_unused(Picture.objects.filter(owner=owner_id, used_at__lte=now))


def delete_unused(old: QuerySet[Picture]) -> None:
    for pk in list(old.filter(cards=None, editions=None).values_list("pk", flat=True)):
        # The file goes under the row's lock, so an import of the same picture writes it anew.
        with suppress(ProtectedError), transaction.atomic():
            picture = old.select_for_update().filter(pk=pk).first()
            if picture and not picture.editions.exists():
                picture.delete()
                default_storage.delete(picture.path)
