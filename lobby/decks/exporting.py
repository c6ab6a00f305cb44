"""A deck as a ZIP, which imports to the same deck."""

import shutil
import zipfile
from pathlib import PurePosixPath
from typing import IO

from django.core.files.storage import default_storage
from django.utils.text import slugify
from django.utils.translation import gettext as _

from .files import sheet
from .models import Deck
from .refusal import Refusal


def export(deck: Deck, out: IO[bytes]) -> None:
    cards = list(deck.cards.select_related("picture"))
    if not cards:
        raise Refusal(_("“%s” has no cards to export.") % deck.name)
    columns = [c for c in sheet.COLUMNS if c != "retired" or any(card.retired for card in cards)]
    rows = []
    with zipfile.ZipFile(out, "w") as archive:
        for number, card in enumerate(cards, 1):
            suffix = PurePosixPath(card.picture.name).suffix
            file = f"{number:03}-{slugify(card.name) or 'card'}{suffix}"
            if not default_storage.exists(card.picture.path):
                raise Refusal(_("The picture of “%s” is missing from storage.") % card.name)
            with (
                default_storage.open(card.picture.path) as picture,
                archive.open(file, "w") as copy,
            ):
                shutil.copyfileobj(picture, copy)
            texts = {column: getattr(card, column) for column in sheet.COLUMNS[1:]}
            rows.append({**texts, "file": file, "retired": "yes" if card.retired else ""})
        archive.writestr("cards.csv", sheet.write(columns, rows))
