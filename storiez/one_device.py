"""Storiez on one device, as the printed game: all see one table, and everything is said aloud."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lobby.games.registry import Guidance, OneDevice

from . import guidance
from .rules.state import Stage
from .rules.views import View


def guide(view: View, names: Sequence[str]) -> Guidance:
    """No one is "you" here, so each headline names its player."""
    usual = guidance.guide(view, names)
    facts = {"name": names[view.active], "place": len(view.turned) + 1, "count": view.count}
    match view.stage:
        case Stage.THEME:
            return usual._replace(headline=_("%(name)s, set the scene") % facts)
        case Stage.TURN:
            return usual._replace(headline=_("It is %(name)s’s turn") % facts)
        case Stage.PASSAGE:
            return usual._replace(
                headline=_("%(name)s, bring this card into the story") % facts,
                advice=_("Tell a sentence or two aloud."),
            )
        case Stage.READY:
            return usual._replace(headline=_("%(name)s ended the story") % facts)
        case _ if view.flipped:
            return Guidance(_("Is that the card that you said?"), _("One mistake ends the round."))
        case _:
            assert view.challenger is not None
            advice = _("Agree on it aloud, then turn it. %(name)s keeps silent.")
            return Guidance(
                _("What was card %(place)d of %(count)d?") % facts,
                advice % {"name": names[view.challenger]},
            )


ONE_DEVICE = OneDevice(
    has_secrets=False,
    guide=guide,
    options={"self_marked": True, "taking_turns": False, "whole_names": False},
)
