"""Players' own decks, for tests."""

import json
from itertools import count
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from lobby.decks import pictures
from lobby.decks.models import Card, Deck, QueuedImport
from lobby.decks.transfer import photos, queue
from tests.lobby.decks.samples import photo

#: In the name of each deck and card that `own_deck` makes, so that a page can be searched for them.
SECRET = "Marmalade"
WORDS = [
    "apple", "bridge", "candle", "donkey", "engine", "forest", "garden", "harbour", "island",
    "jacket", "kettle", "ladder", "meadow", "needle", "orchard",
]  # fmt: skip
seeds = count(1000)


def own_deck(owner, game="factum", cards=30, **fields):
    deck = Deck.objects.create(**{"name": f"{SECRET} days", **fields}, game=game, owner=owner)
    for number in range(cards):
        made = photos.convert(photo(next(seeds), (12, 8)), keep_transparency=False)
        Card.objects.create(
            deck=deck,
            picture=pictures.save(made, owner.pk),
            name=f"{SECRET} {number}",
            description=f"{SECRET}, described",
            kind=next(iter(deck.needs.kinds)),
        )
    return deck


def run_imports():
    while queue.under_way or QueuedImport.objects.filter(outcome__isnull=True, worked_at=None):
        queue.run_imports()


def send(client, url, files, **fields):
    """Send files as the page's script does. Returns a refusal, or the address of the import."""
    upload, content = uuid4(), b"".join(files.values())
    part = {"upload": upload, "number": 0, "count": len(files), "size": len(content)}
    answer = client.post(
        f"{url}parts/", part | {"content": SimpleUploadedFile("blob", content)} | fields
    )
    if answer.status_code == 204:
        manifest = json.dumps([[name, len(each)] for name, each in files.items()]).encode()
        sent = {"upload": upload, "manifest": SimpleUploadedFile("blob", manifest)}
        answer = client.post(f"{url}imports/", sent | fields)
    return f"{url}imports/{upload}/" if answer.status_code == 200 else answer.json()


def add(client, url, files, **fields):
    """Send files, let the job run, and return the outcome."""
    if isinstance(sent := send(client, url, files, **fields), dict):
        return sent
    run_imports()
    return client.get(sent).json()
