"""Pictures, folders and ZIPs for the workshop's tests."""

import zipfile
from contextlib import ExitStack
from io import BytesIO
from random import Random

from django.contrib.auth.models import Group
from PIL import Image

from lobby.decks.editors import GROUP
from lobby.decks.models import Deck
from lobby.decks.transfer.importing import Import
from lobby.decks.transfer.plan import make_plan
from lobby.decks.transfer.sources import from_path
from tests.support.tables import person


def scene(seed, size=(60, 40)):
    patches = Image.frombytes("RGB", (4, 3), Random(seed).randbytes(36))
    return patches.resize(size, Image.Resampling.BICUBIC)


def saved(image, kind="JPEG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def photo(seed, size=(60, 40), kind="JPEG"):
    return saved(scene(seed, size), kind)


def photos(count, start=0):
    return {f"view {number}.jpg": photo(number) for number in range(start, start + count)}


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def load(path, game="storiez", deck=None):
    """The deck, and the import's notes as one text."""
    deck = deck or Deck(name=f"Deck {Deck.objects.count()}", game=game)
    with ExitStack() as stack:
        job = Import(make_plan(from_path(path, stack), deck.needs))
        job.run(deck)
    return deck, "\n".join(job.notes)


def names(deck):
    return [card.name for card in deck.cards.all()]


def contents(deck):
    fields = ("name", "kind", "other_names", "description", "credit", "retired", "picture__name")
    return list(deck.cards.values_list(*fields))


def editor():
    user = person("Edie", is_staff=True)
    user.groups.add(Group.objects.get(name=GROUP))
    return user
