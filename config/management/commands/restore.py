from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from config.backups.restoring import restore
from config.logs import describe
from lobby.storage import is_disk_full


class Command(BaseCommand):
    help = "Put a backup in the site's place, on SQLite or PostgreSQL. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that the command backup wrote")
        parser.add_argument(
            "--replace", action="store_true", help="replace a site that has players, keeping a copy"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            for news in restore(file, replace):
                self.stdout.write(news)
        except DatabaseError as error:
            reason = (
                "the disk is full" if is_disk_full(error) else describe(error.__cause__ or error)
            )
            raise CommandError(f"The database is as it was: it refused ({reason}).") from error
        except OSError as error:
            raise CommandError(f"The restore stopped: {error}. Run it again.") from error
