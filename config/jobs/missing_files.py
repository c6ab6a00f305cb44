"""Finds the pictures and recordings that the database names and the storage has lost."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from threading import Condition
from typing import Any

from cachetools import TTLCache, cached
from django.core.files.storage import Storage, storages
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages.lists import joined
from lobby.decks.models import Card, Picture
from lobby.decks.models.pictures import FOLDERS, is_private, path_of
from lobby.decks.pictures import read_whole
from lobby.games.models import Recording

MOST_NAMED = 20
SECONDS_REMEMBERED = 60


@dataclass(frozen=True)
class MissingFiles:
    """The pictures and recordings that are missing. It is false when none is."""

    pictures: tuple[str, ...]
    recordings: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.pictures or self.recordings)

    def summary(self) -> str:
        """A sentence that holds counts alone, so that anyone may read it."""
        pictures, recordings = len(self.pictures), len(self.recordings)
        counts = [
            pictures and ngettext("%d card picture", "%d card pictures", pictures) % pictures,
            recordings and ngettext("%d recording", "%d recordings", recordings) % recordings,
        ]
        return _("Missing or damaged: %s.") % joined(filter(None, counts))

    def details(self) -> list[str]:
        """A line a file, with its place in the data folder. For the admin alone."""
        recordings = (f"recordings/{name}" for name in self.recordings)
        lines = list(islice(chain(recordings, self.picture_lines()), MOST_NAMED))
        if more := len(self.pictures) + len(self.recordings) - len(lines):
            lines.append(_("And %(count)d more.") % {"count": more})
        return lines

    def report(self) -> str:
        """The summary and the details, for the host's terminal."""
        advice = _("Put them back from an earlier backup. The rest of the site works without them.")
        return "\n".join([self.summary(), *(f"  {line}" for line in self.details()), advice])

    def picture_lines(self) -> Iterator[str]:
        for name in self.pictures:
            card = Card.objects.filter(picture__name=name).values("name", "deck__name").first()
            use = _("“%(name)s” in “%(deck__name)s”") % card if card else _("of an earlier game")
            if is_private(name):
                use = _("of a player’s own deck")
            yield f"uploads/{path_of(name)} ({use})"


def find_missing_files(*, thorough: bool = False) -> MissingFiles:
    """Lists the folders. To be thorough it reads every picture, and counts the damaged too."""
    in_use = Picture.objects.exclude(cards=None, editions=None)
    if thorough:
        names = in_use.order_by("name").values_list("name", flat=True)
        pictures = tuple(name for name in names if not read_whole(name))
    else:
        pictures = absent(in_use, "name", storages["default"], *FOLDERS)
    return MissingFiles(
        pictures,
        absent(Recording.objects.exclude(texts=None, drafts=None), "file", storages["recordings"]),
    )


@cached(TTLCache(1, SECONDS_REMEMBERED), condition=Condition())
def recently_missing_files() -> MissingFiles:
    """The missing files as last found, for a page that anyone may ask for again and again."""
    return find_missing_files()


def absent(
    rows: QuerySet[Any], field: str, storage: Storage, folder: str = "", *more_folders: str
) -> tuple[str, ...]:
    lost = set(rows.values_list(field, flat=True))
    for each in (folder, *more_folders):
        with suppress(OSError):
            lost.difference_update(storage.listdir(each)[1])
    if lost:  # not those that were deleted, row and file, while we looked
        lost.intersection_update(rows.values_list(field, flat=True))
    return tuple(sorted(lost))
