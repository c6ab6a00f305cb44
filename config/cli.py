"""The command `storytable`: `serve`, or any management command."""

import argparse
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        if sys.argv[1:2] == ["serve"]:
            serve(sys.argv[2:])
        else:
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Storytable cannot start. {error}")


def serve(arguments: list[str]) -> None:
    # Not a management command, because its address decides settings before they are read.
    parser = argparse.ArgumentParser(
        prog="storytable serve", description="Migrate, load the starter decks, and serve the site."
    )
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=port, default=8000)
    options = parser.parse_args(arguments)
    if not os.environ.get("SITE_URL"):
        host = f"[{options.host}]" if ":" in options.host else options.host
        os.environ["SITE_URL"] = f"http://{host}:{options.port}"
    django.setup()

    from . import server

    server.prepare()
    server.run(options.host, options.port)


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise ValueError(text)
    return int(text)
