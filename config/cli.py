"""The command `storytable`: `serve`, or any management command."""

import argparse
import os
import sys
from importlib import import_module
from ipaddress import ip_address

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from lobby.storage import is_disk_full

from . import environment
from .serving import lan_address

EVERYWHERE = ("0.0.0.0", "::")
#: These cannot work on an empty database, so it is first set up as the server would.
NEED_TABLES = {
    *("import_deck", "export_deck", "createsuperuser", "changepassword"),
    *("clearsessions", "dumpdata", "remove_stale_contenttypes"),
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        if sys.argv[1:2] == ["serve"]:
            serve(sys.argv[2:])
        else:
            # Django would hide a refusal of the settings behind "Unknown command".
            import_module(os.environ["DJANGO_SETTINGS_MODULE"])
            if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
                print("To serve the site: storytable serve [--lan | --host HOST] [--port PORT]")
            elif sys.argv[1] in NEED_TABLES and {"-h", "--help"}.isdisjoint(sys.argv):
                django.setup()
                from .serving import startup

                startup.prepare_if_needed()
            execute_from_command_line(["storytable", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"Storytable cannot start. {error}")
    except Exception as error:
        if not is_disk_full(error):
            raise
        sys.exit("Storytable has stopped, because the disk is full. Make room, and try again.")


def serve(arguments: list[str]) -> None:
    # Not a management command, because its address decides settings before they are read.
    parser = argparse.ArgumentParser(
        prog="storytable serve", description="Migrate, load the starter decks, and serve the site."
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--lan", action="store_true", help="share with others on the same Wi-Fi")
    where.add_argument("--host", type=address, default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    options = parser.parse_args(arguments)
    host = EVERYWHERE[0] if options.lan else options.host
    if not environment.text("SITE_URL"):
        os.environ.update(settings_for(host, options.port, must_share=options.lan))
    django.setup()

    from .serving import daphne, single_process, startup

    startup.prepare()
    startup.check_files()
    single_process.warn_if_not_alone()
    daphne.run(host, options.port)


def settings_for(host: str, port: int, must_share: bool) -> dict[str, str]:
    """The variables that follow from the address that is served on.

    Links must name an address that others can open, which 0.0.0.0 is not.
    """
    own = lan_address.local_addresses() if host in EVERYWHERE else [host]
    if must_share and not own:
        raise ImproperlyConfigured(
            "This machine is on no local network: join one, or set SITE_URL."
        )
    shown = own[0] if own else "127.0.0.1"
    if not lan_address.is_private(shown):
        raise ImproperlyConfigured(f"SITE_URL is missing, and {shown} is a public address.")
    return {
        "SITE_URL": f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}",
        "ALLOWED_HOSTS": ",".join([*environment.words("ALLOWED_HOSTS"), *own]),
    }


def address(text: str) -> str:
    return text if text == "localhost" else str(ip_address(text))


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise ValueError(text)
    return int(text)
