"""Loads each game's own cards. Each file is imported once, so an admin's changes stay."""

from django.db import transaction

from . import pictures, workshop
from .models import Deck, Picture, Starter
from .needs import NEEDS, DeckNeeds
from .transfer.importing import Import
from .transfer.plan import PICTURE_SUFFIXES, make_plan
from .transfer.sources import from_folder
from .transfer.svg import redraw


def load_starter_decks() -> None:
    loaded = dict(Starter.objects.values_list("game", "files"))
    for needs in NEEDS.values():
        files = {f.name for f in needs.starter_folder.iterdir() if f.suffix in PICTURE_SUFFIXES}
        if files.difference(loaded.get(needs.game, ())):
            load(needs, files)


@transaction.atomic
def load(needs: DeckNeeds, files: set[str]) -> None:
    # The lock is for servers that start together.
    starter, first_time = Starter.objects.select_for_update().get_or_create(game=needs.game)
    if first_time:
        starter.deck = Deck.objects.create(
            name=workshop.free_name(needs.game_name),
            game=needs.game,
            status=Deck.Status.PUBLISHED,
            is_default=not Deck.objects.filter(game=needs.game, is_default=True).exists(),
        )
    if starter.deck:  # else the admin has deleted it
        plan = make_plan(from_folder(needs.starter_folder), needs)
        plan.entries = [e for e in plan.entries if e.source.path.name not in starter.files]
        Import(plan).run(starter.deck)
    starter.files = sorted(files.union(starter.files))
    starter.save()


def mend_starter_pictures() -> int:
    """Restore the starter pictures that storage has lost or damaged, and return how many."""
    drawings = Picture.objects.filter(name__endswith=".svg")
    lost = {picture.name: picture for picture in drawings if not pictures.read_whole(picture.name)}
    mended = 0
    for needs in NEEDS.values():
        for file in needs.starter_folder.glob("*.svg") if lost else ():
            made = redraw(file.read_bytes())
            if picture := lost.pop(pictures.name_for(made), None):
                pictures.write(picture.path, made.content)
                mended += 1
    return mended
