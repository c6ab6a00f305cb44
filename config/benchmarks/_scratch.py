"""Lets a benchmark work on data of its own, never the site's."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import call_command

from lobby.decks.starter import load_starter_decks

MARK = "STORYTABLE_BENCH"


def on_scratch_data(name: str, measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Run the benchmark again in a process whose settings point to a scratch folder.

    BENCH_DATABASE_URL and BENCH_REDIS_URL name empty servers to use in place of the defaults.
    """
    if os.environ.get(MARK):
        call_command("migrate", verbosity=0)
        load_starter_decks()
        return measure()
    with TemporaryDirectory(prefix="storytable-bench-") as folder:
        kept = {k: v for k, v in os.environ.items() if k not in ("SITE_URL", "EMAIL_URL", "DEBUG")}
        environment = kept | {
            MARK: "1",
            "STORYTABLE_DATA": folder,
            "DATABASE_URL": os.environ.get("BENCH_DATABASE_URL", ""),
            "REDIS_URL": os.environ.get("BENCH_REDIS_URL", ""),
        }
        output = subprocess.check_output(command("bench", name), env=environment)
    figures: dict[str, Any] = json.loads(output)
    return figures


def command(*arguments: str) -> list[str]:
    return [sys.executable, "-c", "from config.cli import main; main()", *arguments]
