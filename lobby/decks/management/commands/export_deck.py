from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from lobby.decks.management.owners import owner_id_of
from lobby.decks.management.printing import print_any_name
from lobby.decks.models import Deck
from lobby.decks.refusal import Refusal
from lobby.decks.transfer.exporting import export
from lobby.storage import atomic_write


class Command(BaseCommand):
    help = "Writes a deck as a ZIP of its pictures and cards.csv."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the deck's name")
        parser.add_argument("out", type=Path, metavar="OUT.zip")
        parser.add_argument("--owner", metavar="EMAIL", help="whose private deck it is")

    def handle(self, *args: Any, name: str, out: Path, **options: Any) -> None:
        print_any_name()
        decks = Deck.objects.filter(owner=owner_id_of(options.get("owner")))
        deck = decks.filter(name=name).first()
        if deck is None:
            names = ", ".join(f"“{other}”" for other in decks) or "none"
            raise CommandError(f"There is no deck named “{name}”. The decks are: {names}.")
        try:
            # A pipe or a device, such as /dev/stdout, is written to and not replaced.
            is_special = out.exists() and not out.is_file()
            with out.open("wb") if is_special else atomic_write(out.resolve()) as file:
                left_out = export(deck, file)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except OSError as error:
            raise CommandError(f"{out} cannot be written ({error.strerror}).") from None
        if left_out:
            self.stderr.write(left_out)
            self.stdout.write(f"Wrote the other cards to {out}.")
        else:
            self.stdout.write(f"Wrote {deck.cards.count()} cards to {out}.")
