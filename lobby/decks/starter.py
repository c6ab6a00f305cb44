"""Loads each game's own cards. Each file is imported once, so an admin's changes stay."""

from django.db import transaction

from . import pictures, starter_translations, workshop
from .models import Deck, Picture, Starter
from .needs import NEEDS, DeckNeeds, StarterDeck
from .transfer.importing import Import
from .transfer.plan import PICTURE_SUFFIXES, make_plan
from .transfer.sources import from_folder
from .transfer.svg import redraw


def load_starter_decks() -> None:
    starters = {(s.game, s.key): s for s in Starter.objects.all()}
    for needs in NEEDS.values():
        digest = starter_translations.digest_of(needs)
        for deck in needs.starters:
            files = {f.name for f in deck.folder.iterdir() if f.suffix in PICTURE_SUFFIXES}
            starter = starters.get((needs.game, deck.key), Starter())
            if has_new_cards := files.difference(starter.files):
                load(needs, files, deck)
            if digest and (has_new_cards or digest != starter.translated):
                starter_translations.translate(needs, deck, digest)


@transaction.atomic
def load(needs: DeckNeeds, files: set[str], deck: StarterDeck | None = None) -> None:
    deck = deck or needs.starters[0]
    # The lock is for servers that start together.
    rows = Starter.objects.select_for_update()
    starter, first_time = rows.get_or_create(game=needs.game, key=deck.key)
    if first_time:
        starter.deck = new_deck(needs, deck)
    if (
        starter.deck and not starter.deck.owner_id
    ):  # else the admin has deleted it, or given it away
        plan = make_plan(from_folder(deck.folder), needs)
        plan.entries = [e for e in plan.entries if e.source.path.name not in starter.files]
        Import(plan).run(starter.deck)
    starter.files = sorted(files.union(starter.files))
    starter.save()


def new_deck(needs: DeckNeeds, deck: StarterDeck) -> Deck:
    """A later deck joins the first as the default, unless the admin has chosen another."""
    default = Deck.objects.filter(game=needs.game, is_default=True).first()
    return Deck.objects.create(
        name=workshop.free_name(deck.name),
        game=needs.game,
        status=Deck.Status.PUBLISHED,
        is_default=default is None and not deck.key,
        joins_default=default is not None and Starter.objects.filter(deck=default).exists(),
    )


def mend_starter_pictures() -> int:
    """Restore the starter pictures that storage has lost or damaged, and return how many."""
    drawings = Picture.objects.filter(name__endswith=".svg")
    lost = {picture.name: picture for picture in drawings if not pictures.read_whole(picture.name)}
    mended = 0
    for deck in (deck for needs in NEEDS.values() for deck in needs.starters):
        for file in deck.folder.glob("*.svg") if lost else ():
            made = redraw(file.read_bytes())
            if picture := lost.pop(pictures.name_for(made), None):
                pictures.write(picture.path, made.content)
                mended += 1
    return mended
