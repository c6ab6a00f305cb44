from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from lobby.decks import review, workshop
from lobby.decks.management.printing import print_any_name
from lobby.decks.models import Deck
from lobby.decks.needs import NEEDS
from lobby.decks.refusal import Refusal, needing_room
from lobby.decks.transfer.importing import Import
from lobby.decks.transfer.plan import make_plan
from lobby.decks.transfer.sources import from_path


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(name) from None
    return name


class Command(BaseCommand):
    help = "Makes a deck from a ZIP or a folder of pictures, with an optional cards.csv."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a ZIP or a folder")
        parser.add_argument("--game", required=True, type=str.lower, choices=list(NEEDS))
        parser.add_argument("--name", required=True, type=str.strip, help="the deck's name")
        parser.add_argument("--add", action="store_true", help="add to the deck of that name")
        parser.add_argument("--publish", action="store_true", help="publish it, or import nothing")
        parser.add_argument("--skip-broken", action="store_true", help="leave out bad pictures")
        parser.add_argument("--encoding", type=encoding, help="of cards.csv, such as cp1250")

    def handle(self, *args: Any, **options: Any) -> None:
        print_any_name()
        deck = self.deck(options["name"], options["game"], options["add"])
        try:
            with needing_room(), ExitStack() as stack:
                sources = from_path(Path(options["path"]), stack)
                plan = make_plan(sources, deck.needs, encoding=options["encoding"] or "")
                job = Import(plan, skip_broken=options["skip_broken"])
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
        seats = deck.needs.seats(deck.counts())
        self.stdout.write(f"{job.summary} “{deck}” ({deck.status}) seats {seats} players.")

    def deck(self, name: str, game: str, add: bool) -> Deck:
        existing = Deck.objects.filter(name=name).first()
        if add:
            if existing is None or existing.game != game:
                raise CommandError(f"There is no {NEEDS[game].game_name} deck named “{name}”.")
            return existing
        if existing:
            raise CommandError(f"There is a deck named “{name}”. Use another --name, or --add.")
        deck = Deck(name=name, game=game)
        try:
            deck.full_clean()
        except ValidationError as error:
            raise CommandError(f"--name: {' '.join(error.messages)}") from None
        return deck
