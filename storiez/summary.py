"""What the site says of a Storiez round around the stage and in mail, from an onlooker's view."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lobby.engine.absence import Presence
from lobby.games.registry import Told, TurnSummary

from .rules.state import REWARDS_TO_WIN, TELLING, Stage
from .rules.views import View

SECONDS_FOR_THE_RESULT, SECONDS_A_PASSAGE, LONGEST_READING = 4, 4, 32


def summarise(view: View, names: Sequence[str]) -> TurnSummary:
    if view.outlook.winners is not None:
        return TurnSummary()
    is_telling = view.stage in TELLING
    done = [pick.seat for pick in view.proposals]
    if view.stage is Stage.LISTS:
        present = (n for n in view.recallers if view.outlook.presence[n] is Presence.PRESENT)
        done = [seat for seat in present if seat not in view.outlook.awaited]
    return TurnSummary(
        title=_("Round %(number)s") % {"number": view.number},
        goal=ngettext(
            "The first to win %(cards)d card wins.",
            "The first to win %(cards)d cards wins.",
            REWARDS_TO_WIN,
        )
        % {"cards": REWARDS_TO_WIN},
        stages=(_("Begin"), _("Tell"), _("Recall")),
        stage=bool(view.count) + (not is_telling),
        roles={} if view.challenger is None else {view.challenger: _("challenger")},
        done=tuple(done),
        writer=view.active if view.stage in (Stage.THEME, Stage.PASSAGE) else None,
        story=Told(view.latest.text, view.latest.seat) if view.latest else None,
    )


def recap(view: View, names: Sequence[str]) -> str:
    facts: dict[str, object] = {"number": view.number, "count": view.count}
    if view.challenger is not None:
        words = ngettext(
            "Round %(number)s: %(name)s has ended the tale at %(count)d card.",
            "Round %(number)s: %(name)s has ended the tale at %(count)d cards.",
            view.count,
        )
        return words % (facts | {"name": names[view.challenger]})
    if view.latest:
        words = ngettext(
            "Round %(number)s: the tale has %(count)d card, and %(name)s added to it last.",
            "Round %(number)s: the tale has %(count)d cards, and %(name)s added to it last.",
            view.count,
        )
        return words % (facts | {"name": names[view.latest.seat]})
    if view.tale and not view.count:
        return _("Round %(number)s is over, and its tale is on the table.") % {
            "number": view.tale.number
        }
    return ""


def time_to_watch(before: View, after: View) -> int:
    if after.tale is None or after.number == before.number:
        return 0
    return SECONDS_FOR_THE_RESULT + seconds_to_read(len(after.tale.passages))


def seconds_to_read(passages: int) -> int:
    """How long the tale is read back for. A long one goes faster, since the next round is on."""
    return min(SECONDS_A_PASSAGE * passages, LONGEST_READING)
