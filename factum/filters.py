"""What Factum's templates work out from a view."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from .prompts import prompts_for
from .rules.state import Award, Reason
from .rules.views import Reveal

REASONS = {
    Reason.TEAM: _("on the winning team"),
    Reason.CAPTAIN: _("the winners’ captain"),
    Reason.DECOY: _("added the card that was chosen"),
    Reason.TITLE_WON: _("told the new best story"),
    Reason.TITLE_KEPT: _("still has the best story"),
    Reason.TITLE_LOST: _("no longer has the best story"),
}


def awards_by_player(reveal: Reveal) -> list[tuple[int, int, str]]:
    """Each seat that gained or lost, with its total and the reasons; the biggest gain first."""
    by_seat: dict[int, list[Award]] = {}
    for award in reveal.awards:
        by_seat.setdefault(award.seat, []).append(award)
    rows = [
        (seat, sum(award.points for award in awards), reasons_for(awards))
        for seat, awards in by_seat.items()
    ]
    return sorted(rows, key=lambda row: -row[1])


def gains(reveal: Reveal) -> list[tuple[int, int]]:
    """Each seat whose score has changed, and by how much."""
    return [(seat, points) for seat, points, _reasons in awards_by_player(reveal) if points]


def reasons_for(awards: Sequence[Award]) -> str:
    title = {Reason.TITLE_LOST, Reason.TITLE_WON}
    if title <= {award.reason for award in awards}:  # they told both stories
        others = [in_words(award) for award in awards if award.reason not in title]
        return ", ".join([*others, str(_("beat their own best story, and keeps its points"))])
    return ", ".join(map(in_words, awards))


def in_words(award: Award) -> str:
    return f"{REASONS[award.reason]} ({award.points:+d})"


FILTERS: dict[str, Callable[..., Any]] = {
    "awards_by_player": awards_by_player,
    "gains": gains,
    "prompts_for": prompts_for,
}
