"""Freezing a deck for a game, so that nothing done to the deck later can reach it."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache

import msgspec
from django.db import transaction
from django.urls import reverse

from .models import Card, Deck, Edition
from .names import split_names


class Face(msgspec.Struct, frozen=True):
    """A card as a game knows it."""

    id: int
    kind: str
    name: str
    other_names: tuple[str, ...]
    description: str
    credit: str
    picture: str
    width: int
    height: int

    @property
    def url(self) -> str:
        return reverse("picture", args=[self.picture])

    @property
    def alt(self) -> str:
        return self.description or self.name


def face_of(card: Card) -> Face:
    return Face(
        id=card.pk,
        kind=card.kind,
        name=card.name,
        other_names=split_names(card.other_names),
        description=card.description,
        credit=card.credit,
        picture=card.picture.name,
        width=card.picture.width,
        height=card.picture.height,
    )


@transaction.atomic
def freeze(deck: Deck) -> Edition:
    cards = list(deck.cards.filter(retired=False).select_related("picture"))
    faces = [face_of(card) for card in cards]
    digest = hashlib.sha256(msgspec.json.encode(faces)).hexdigest()
    # Updating an old edition keeps the clean-up from taking it before the game is saved.
    edition, new = Edition.objects.update_or_create(
        digest=digest, create_defaults={"cards": msgspec.to_builtins(faces)}
    )
    if new:
        edition.pictures.set({card.picture_id for card in cards})
    return edition


@lru_cache(maxsize=64)
def faces_of(digest: str) -> Mapping[int, Face]:
    stored = Edition.objects.get(digest=digest).cards
    return {face.id: face for face in msgspec.convert(stored, list[Face])}
