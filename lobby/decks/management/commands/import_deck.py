from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from lobby.decks import review, workshop
from lobby.decks.management.owners import owner_id_of
from lobby.decks.management.printing import print_any_name
from lobby.decks.models import Deck
from lobby.decks.needs import NEEDS
from lobby.decks.owners import quotas
from lobby.decks.refusal import Refusal, needing_room
from lobby.decks.transfer.importing import Import
from lobby.decks.transfer.plan import make_plan, name_from
from lobby.decks.transfer.sources import as_text, from_path


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(name) from None
    return name


class Command(BaseCommand):
    help = "Makes a deck from a ZIP or a folder of pictures, or from a list of words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a ZIP, a folder, or a list of words")
        parser.add_argument("--game", required=True, type=str.lower, choices=list(NEEDS))
        parser.add_argument("--name", type=str.strip, help="the deck's name; default: the file's")
        parser.add_argument("--owner", metavar="EMAIL", help="make it this account's private deck")
        parser.add_argument("--add", action="store_true", help="add to the deck of that name")
        parser.add_argument("--publish", action="store_true", help="publish it, or import nothing")
        parser.add_argument("--skip-broken", action="store_true", help="leave out bad pictures")
        parser.add_argument("--encoding", type=encoding, help="of the CSV or list, such as cp1250")

    def handle(self, *args: Any, **options: Any) -> None:
        print_any_name()
        if (name := options["name"]) is None:
            name = name_from(PurePosixPath(as_text(Path(options["path"]).resolve())))
        owner_id = owner_id_of(options.get("owner"))
        deck = self.deck(name, options["game"], options["add"], owner_id)
        try:
            quotas.check_room(owner_id, decks=deck.pk is None)
            with needing_room(), ExitStack() as stack:
                sources = from_path(Path(options["path"]), stack)
                plan = make_plan(sources, deck.needs, encoding=options["encoding"] or "")
                job = Import(plan, skip_broken=options["skip_broken"], owner_id=owner_id)
                list(job.prepare())
            with needing_room(), transaction.atomic():
                job.finish(deck)
                if options["publish"]:
                    workshop.publish(deck)
        except Refusal as refusal:
            raise CommandError(f"Nothing was imported.\n{refusal}") from None
        lookalikes = review.lookalikes(deck.cards.select_related("picture"))
        doubts = [f"{card}: {lookalikes[card.pk]}" for card in job.added if card.pk in lookalikes]
        for line in (*job.notes, *doubts, *review.obstacles(deck)):
            self.stdout.write(line)
        status = "private" if owner_id else deck.status
        seats = deck.needs.seats(deck.counts())
        self.stdout.write(f"{job.summary} “{deck}” ({status}) seats {seats} players.")

    def deck(self, name: str, game: str, add: bool, owner_id: int | None = None) -> Deck:
        existing = Deck.objects.filter(name=name, owner=owner_id).first()
        if add:
            if existing is None or existing.game != game:
                raise CommandError(f"There is no {NEEDS[game].game_name} deck named “{name}”.")
            return existing
        if existing:
            raise CommandError(f"There is a deck named “{name}”. Use another --name, or --add.")
        deck = Deck(name=name, game=game, owner_id=owner_id)
        try:
            deck.full_clean()
        except ValidationError as error:
            raise CommandError(f"--name: {' '.join(error.messages)}") from None
        return deck
