"""Loads each game's own cards as its first deck."""

import csv
import hashlib

from defusedxml import ElementTree
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from .models import Card, Deck, Picture
from .needs import NEEDS


def store_drawing(svg: bytes) -> Picture:
    width, height = ElementTree.fromstring(svg).attrib["viewBox"].split()[2:]
    picture, _ = Picture.objects.get_or_create(
        name=f"{hashlib.sha256(svg).hexdigest()[:32]}.svg", width=width, height=height
    )
    if not default_storage.exists(picture.path):
        default_storage.save(picture.path, ContentFile(svg))
    return picture


@transaction.atomic
def load_starter_decks() -> None:
    for needs in NEEDS.values():
        if Deck.objects.filter(game=needs.game).exists():
            continue
        deck = Deck.objects.create(
            name=needs.game_name, game=needs.game, status=Deck.Status.PUBLISHED, is_default=True
        )
        with (needs.starter_folder / "cards.csv").open(encoding="utf-8", newline="") as rows:
            for row in csv.DictReader(rows):
                picture = store_drawing((needs.starter_folder / row.pop("file")).read_bytes())
                Card.objects.create(deck=deck, picture=picture, **row)
