"""Gives the starter cards their texts in other languages, on a new site or an upgraded one."""

import csv
import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.db import transaction

from .models import Card, Starter
from .needs import DeckNeeds, StarterDeck
from .translations import TRANSLATED, changed


def sheets_of(needs: DeckNeeds) -> list[Path]:
    folder = needs.starter_translations
    return sorted(folder.glob("*/cards.csv")) if folder else []


def digest_of(needs: DeckNeeds) -> str:
    content = b"".join(sheet.read_bytes() for sheet in sheets_of(needs))
    return hashlib.sha256(content).hexdigest() if content else ""


def rows_of(sheet: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(sheet.read_text("utf-8").splitlines())


@transaction.atomic
def translate(needs: DeckNeeds, deck: StarterDeck, digest: str) -> None:
    """Add each language that a card lacks. One that the admin has renamed is left alone."""
    starter = Starter.objects.select_for_update().get(game=needs.game, key=deck.key)
    cards = Card.objects.filter(deck=starter.deck, deck__owner=None)
    by_name = {card.name: card for card in cards.select_for_update(of=["self"])}
    originals = list(rows_of(deck.folder / "cards.csv"))
    for sheet in sheets_of(needs):
        language, rows = sheet.parent.name, {row["file"]: row for row in rows_of(sheet)}
        for original in originals:
            card, row = by_name.get(original["name"]), rows.get(original["file"])
            if card and row and language not in card.translations:
                texts = {field: row[field] for field in TRANSLATED}
                if card.description != original["description"]:
                    del texts["description"]
                card.translations = changed(card.translations, language, texts)
    Card.objects.bulk_update(by_name.values(), ["translations"])
    starter.translated = digest
    starter.save()
