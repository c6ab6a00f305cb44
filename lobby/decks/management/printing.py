import io
import sys


def print_any_name() -> None:
    """Make the terminal take any character, so that no card's name can crash a command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
