"""A deck as a ZIP, which imports to the same deck."""

import zipfile
from pathlib import PurePosixPath
from typing import IO

from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.languages.lists import quoted

from .. import pictures, translations
from ..models import Deck
from ..refusal import MOST_SHOWN, Refusal
from . import cards_csv

#: The rows of cards whose pictures are lost. In cards.csv they would stop an import.
LOST_ROWS = "missing-pictures.csv"


def export(deck: Deck, out: IO[bytes]) -> str:
    """Write a deck's ZIP. Returns a sentence about any cards that had to be left out."""
    cards = list(deck.cards.filter(pending=False, hidden=False).select_related("picture"))
    if not cards:
        raise Refusal(_("“%s” has no cards to export.") % deck.name)
    columns = [
        c for c in cards_csv.COLUMNS if c != "retired" or any(card.retired for card in cards)
    ]
    languages = sorted({language for card in cards for language in card.translations})
    columns += translations.to_row({}, languages)
    rows, lost = [], []
    with zipfile.ZipFile(out, "w") as archive:
        for number, card in enumerate(cards, 1):
            suffix = PurePosixPath(card.picture.name).suffix
            file = f"{number:03}-{slugify(card.name) or 'card'}{suffix}"
            texts = {column: getattr(card, column) for column in cards_csv.COLUMNS[1:]}
            texts |= translations.to_row(card.translations, languages)
            row = {**texts, "file": file, "retired": "yes" if card.retired else ""}
            if card.is_word:
                rows.append(row | {"file": ""})
            elif content := pictures.read_whole(card.picture.name):
                with archive.open(file, "w") as copy:
                    copy.write(content)
                rows.append(row)
            else:
                lost.append(row)
        archive.writestr("cards.csv", cards_csv.write(columns, rows))
        if not lost:
            return ""
        archive.writestr(LOST_ROWS, cards_csv.write(columns, lost))
    names = [quoted(row["name"]) for row in lost[:MOST_SHOWN]] + ["…"] * (len(lost) > MOST_SHOWN)
    return _(
        "The export leaves out the cards whose pictures are missing from storage or damaged: "
        "%(names)s. Their rows are in its %(file)s."
    ) % {"names": ", ".join(names), "file": LOST_ROWS}
