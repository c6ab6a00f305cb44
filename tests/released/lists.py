from pathlib import Path

FROZEN = Path(__file__).parent / "frozen"


def frozen(name):
    """The lines of one of the lists that `listing.py` wrote for the release."""
    return (FROZEN / f"{name}.txt").read_text(encoding="utf-8").splitlines()
