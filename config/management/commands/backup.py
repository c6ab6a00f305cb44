import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from config.backups.saving import back_up
from config.preparation import check_database


class Command(BaseCommand):
    help = (
        "Write the database, the uploads and the secret key to one file. The site may be running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "to", nargs="?", type=Path, default=Path(), help="a new file, or a folder (default: .)"
        )

    def handle(self, *args: Any, to: Path, **options: Any) -> None:
        check_database()
        try:
            if to.is_dir():
                to /= f"storytable-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
            back_up(to)
        except (OSError, sqlite3.OperationalError) as error:
            raise CommandError(f"No backup was written to {to}: {error}.") from error
        self.stdout.write(str(to))
