"""Freezing decks for a game, so that editing a deck later cannot reach it.

An edition never changes. When a picture must leave a game, the game is given a new edition.
"""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.hooks import Hook
from accounts.languages import in_language, site_languages

from .mixing import mix
from .models import Card, Deck, Edition, Picture
from .models.pictures import is_private
from .names import split_names
from .needs import PLAYING_CARD
from .translations import TRANSLATED

#: The games that have the edition with the first digest must take that with the second.
edition_replaced: Hook[[str, str], None] = Hook()


class Translation(msgspec.Struct, frozen=True, omit_defaults=True):
    """A card's texts in one language. Any may be empty."""

    language: str
    name: str = ""
    other_names: tuple[str, ...] = ()
    description: str = ""


class Face(msgspec.Struct, frozen=True, omit_defaults=True):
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
    #: For a private picture, the page under whose address and access it is served. Not stored.
    page: str = ""
    translations: tuple[Translation, ...] = ()
    #: Once it is in a reader's language, what it is called in all the others. Not stored.
    foreign_names: tuple[str, ...] = ()

    def in_language(self, language: str) -> "Face":
        """This card with its texts in a language, as far as it has them."""
        if not self.translations:
            return self
        own = next((t for t in self.translations if t.language == language), Translation(language))
        names = (
            (own.name, *own.other_names)
            if own.name
            else (self.name, *self.other_names, *own.other_names)
        )
        # Not their other names, which are too often a word of this language: cave, pie, cola.
        every = [self.name, *(each.name for each in self.translations)]
        return replace(
            self,
            name=names[0],
            other_names=names[1:],
            description=own.description or self.description,
            translations=(),
            foreign_names=tuple(dict.fromkeys(n for n in every if n and n not in names)),
        )

    @property
    def is_private(self) -> bool:
        return is_private(self.picture)

    @property
    def is_plain(self) -> bool:
        """Whether it stands in for a card that has been taken out."""
        return self.picture.startswith("plain-")

    @property
    def url(self) -> str:
        if self.page:
            return f"{self.page}cards/{self.picture}"
        route = "own_picture" if self.is_private else "plain_card" if self.is_plain else "picture"
        return reverse(route, args=[self.picture])

    @property
    def alt(self) -> str:
        return self.description or self.name


def translation_of(card: Card, language: str) -> Translation:
    name, other_names, description = (card.text_in(language, field) for field in TRANSLATED)
    return Translation(language, name, split_names(other_names), description)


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
        translations=tuple(translation_of(card, code) for code in sorted(card.translations)),
    )


def plain_face(face: Face, number: int) -> Face:
    """A card with nothing on it but its number, by which it can still be told apart and named."""
    width, height = (400, 400) if face.kind else PLAYING_CARD
    name, picture = _("Card %d") % number, f"plain-{number}-{width}x{height}.svg"
    plain = Face(face.id, face.kind, name, (str(number),), "", "", picture, width, height)
    return replace(plain, translations=plain_names(number))


@lru_cache(maxsize=1000)
def plain_names(number: int) -> tuple[Translation, ...]:
    def named_in(language: str) -> Translation:
        with in_language(language):
            return Translation(language, _("Card %d") % number, (str(number),))

    return tuple(map(named_in, site_languages()))


def made_plain(faces: Mapping[int, Face], ids: Collection[int]) -> dict[int, Face]:
    return {
        face.id: plain_face(face, number) if face.id in ids else face
        for number, face in enumerate(faces.values(), 1)
    }


def freeze(deck: Deck, *more_decks: Deck) -> Edition:
    return edition_of([face_of(card) for card in mix([deck, *more_decks]).cards])


@transaction.atomic
def edition_of(faces: Sequence[Face]) -> Edition:
    digest = hashlib.sha256(msgspec.json.encode(faces)).hexdigest()
    # Updating an old edition keeps the clean-up from taking it before the game is saved.
    edition, new = Edition.objects.update_or_create(
        digest=digest, create_defaults={"cards": msgspec.to_builtins(faces)}
    )
    if new:
        names = [face.picture for face in faces]
        edition.pictures.set(Picture.objects.filter(name__in=names).values_list("pk", flat=True))
    return edition


@lru_cache(maxsize=64)
def faces_of(digest: str) -> Mapping[int, Face]:
    return faces_in(Edition.objects.get(digest=digest))


def faces_in(edition: Edition) -> Mapping[int, Face]:
    return {face.id: face for face in msgspec.convert(edition.cards, list[Face])}


def translated(faces: Mapping[int, Face], language: str) -> Mapping[int, Face]:
    return {pk: face.in_language(language) for pk, face in faces.items()}


@lru_cache(maxsize=128)
def faces_for(digest: str, language: str) -> Mapping[int, Face]:
    return translated(faces_of(digest), language)


def faces_on(page: str, digest: str) -> Mapping[int, Face]:
    """An edition's cards as a page shows them, in the active language."""
    return served_in(page, digest, get_language())


@lru_cache(maxsize=1000)
def served_in(page: str, digest: str, language: str) -> Mapping[int, Face]:
    return served_by(page, faces_for(digest, language))


def served_by(page: str, faces: Mapping[int, Face]) -> Mapping[int, Face]:
    """These faces, with any private pictures under that page's address."""
    private = {pk: replace(face, page=page) for pk, face in faces.items() if face.is_private}
    return {**faces, **private} if private else faces


def without_cards(digest: str, ids: Collection[int]) -> Edition:
    """An edition that has plain cards in place of these."""
    with in_language(settings.LANGUAGE_CODE):  # stored, so not that of whoever took them out
        return edition_of(list(made_plain(faces_of(digest), ids).values()))


def withdraw(pictures: QuerySet[Picture]) -> None:
    """Take pictures, with their cards' names, out of every game. Each leaves a plain card."""
    names = set(pictures.values_list("name", flat=True))

    def successor(digest: str) -> Edition:
        faces = faces_of(digest).values()
        return without_cards(digest, {face.id for face in faces if face.picture in names})

    replace_editions(names, successor)


def swap(new_names: Mapping[str, str]) -> None:
    """Give every game other pictures in place of these."""

    def successor(digest: str) -> Edition:
        faces = faces_of(digest).values()
        return edition_of([replace(f, picture=new_names.get(f.picture, f.picture)) for f in faces])

    replace_editions(new_names.keys(), successor)


def replace_editions(names: Collection[str], successor: Callable[[str], Edition]) -> None:
    # Asked afresh each time, since a game may have started meanwhile.
    while old := Edition.objects.filter(pictures__name__in=list(names)).first():
        edition_replaced(old.digest, successor(old.digest).digest)
        old.delete()
