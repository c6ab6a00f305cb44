import io
import sys


def print_any_name() -> None:
    """A card's name must not crash a command in a terminal that cannot show it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
