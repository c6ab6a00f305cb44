import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from config.backups.latest import note_backup
from config.backups.saving import back_up
from config.jobs.missing_files import find_missing_files
from config.serving.startup import check_database, is_from_an_earlier_release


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
        except (OSError, sqlite3.DatabaseError) as error:
            raise CommandError(f"No backup was written to {to}: {error}.") from error
        self.stdout.write(str(to))
        try:
            note_backup()
        except OSError as error:
            self.stderr.write(f"The backup's time could not be noted: {error.strerror}.")
        # Tables of an earlier release cannot be asked. Its next start will tell.
        if not is_from_an_earlier_release(connection) and (
            missing := find_missing_files(thorough=True)
        ):
            self.stderr.write(f"The backup lacks files that the site has lost. {missing.report()}")
