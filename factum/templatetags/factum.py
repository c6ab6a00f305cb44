from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from lobby.games.parts import part

from ..board import arrange
from ..rules.state import Award, Reason
from ..rules.views import Reveal

register = template.Library()

REASONS = {
    Reason.TEAM: _("on the winning team"),
    Reason.CAPTAIN: _("its captain"),
    Reason.DECOY: _("added the card that was chosen"),
    Reason.TITLE_WON: _("told the new best story"),
    Reason.TITLE_KEPT: _("still has the best story"),
    Reason.TITLE_LOST: _("no longer has the best story"),
}


@register.simple_tag(takes_context=True)
def factum_parts(context: template.Context) -> SafeString:
    arranged = arrange(context["view"], context["texts"], context["draft_slot"], context["draft"])
    facts = context["facts"]
    return mark_safe(
        "".join(part(f"factum/{name}.html", facts, **values) for name, values in arranged)
    )


@register.filter
def awards_by_player(reveal: Reveal) -> list[tuple[int, int, str]]:
    """Each seat that gained or lost, with its total and the reasons; the biggest gain first."""
    by_seat: dict[int, list[Award]] = {}
    for award in reveal.awards:
        by_seat.setdefault(award.seat, []).append(award)
    rows = [
        (seat, sum(award.points for award in awards), ", ".join(map(in_words, awards)))
        for seat, awards in by_seat.items()
    ]
    return sorted(rows, key=lambda row: -row[1])


def in_words(award: Award) -> str:
    return f"{REASONS[award.reason]} ({award.points:+d})"
