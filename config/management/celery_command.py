from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError


class CeleryCommand(BaseCommand):
    arguments: tuple[str, ...]

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL first. Without it the server does this work itself.")
        from config.celery import app

        self.stdout.write(f"Storytable's {self.arguments[0]} is starting.")
        self.stdout.flush()
        app.start(["--quiet", *self.arguments])
