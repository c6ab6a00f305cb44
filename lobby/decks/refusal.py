from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from lobby.storage import is_disk_full

MOST_SHOWN = 20


class Refusal(Exception):
    """Why something was not done, in sentences for the admin."""

    def __init__(self, *reasons: str) -> None:
        if (more := len(reasons) - MOST_SHOWN) > 0:
            reasons = (*reasons[:MOST_SHOWN], _("And %(count)d more.") % {"count": more})
        super().__init__("\n".join(reasons))
        self.reasons = reasons


def located(file: str, sentence: str, row: int | None = None) -> str:
    pattern = _("%(file)s, row %(row)d: %(sentence)s") if row else _("%(file)s: %(sentence)s")
    return pattern % {"file": file, "row": row, "sentence": sentence}


@contextmanager
def about(file: str, row: int | None = None) -> Iterator[None]:
    """Names the file in any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(*(located(file, reason, row) for reason in refusal.reasons)) from None


@contextmanager
def needing_room() -> Iterator[None]:
    """Turns a full disk into a refusal that says so."""
    try:
        yield
    except Exception as error:
        if not is_disk_full(error):
            raise
        raise Refusal(_("The site's disk is full. Make room on it, and try again.")) from error


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(_("It is larger than the limit of %(most)d MB.") % {"most": most >> 20})
