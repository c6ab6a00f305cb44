import json
import pkgutil
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.base import BaseCommand


def benchmarks() -> dict[str, dict[str, str]]:
    """Each public module in an app's `benchmarks` folder has a function `measure()`."""
    found: dict[str, dict[str, str]] = {}
    for app in apps.get_app_configs():
        for module in pkgutil.iter_modules([str(Path(app.path, "benchmarks"))]):
            if not module.name.startswith("_"):
                found.setdefault(module.name, {})[app.label] = (
                    f"{app.name}.benchmarks.{module.name}"
                )
    return found


class Command(BaseCommand):
    help = "Run a benchmark on scratch data, and print its figures as one JSON object."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", choices=sorted(benchmarks()))

    def handle(self, *args: Any, **options: Any) -> None:
        modules = benchmarks()[options["name"]]
        figures = {app: import_module(module).measure() for app, module in modules.items()}
        self.stdout.write(json.dumps(figures if len(figures) > 1 else figures.popitem()[1]))
