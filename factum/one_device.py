"""Factum on one device: it is passed round, but the guessers choose together in the open."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.languages.lists import joined
from lobby.games.registry import Guidance, OneDevice

from . import guidance
from .rules.state import Stage
from .rules.views import View


def is_joint(view: View) -> bool:
    return view.stage is Stage.GUESS and view.outlook.winners is None


def guide(view: View, names: Sequence[str]) -> Guidance:
    usual = guidance.guide(view, names)
    if view.outlook.seat is not None:
        if view.stage is Stage.TELL:
            advice = _("Tell it aloud, without saying what the card shows. Then give it a title.")
            return usual._replace(advice=advice)
        return usual
    if view.stage is Stage.VOLUNTEER:
        return usual._replace(advice=_("Look at your hands in turn, until someone has a story."))
    if view.turn and is_joint(view):
        facts = {
            "teller": names[view.turn.cast.storyteller],
            "guessers": joined(names[seat] for seat in view.outlook.awaited),
        }
        return Guidance(
            _("Which card is %(teller)s’s?") % facts,
            _("To choose: %(guessers)s. Everyone may look, and the captains keep silent.") % facts,
        )
    return usual


ONE_DEVICE = OneDevice(has_secrets=True, guide=guide, is_joint=is_joint)
