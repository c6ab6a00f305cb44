"""What the host is told before moving the game on, or going on without a player."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lobby.engine.absence import Presence
from lobby.games.registry import MovingOn

from .rules.state import Stage
from .rules.views import View


def moving_on(view: View, names: Sequence[str]) -> MovingOn | None:
    who = {"name": names[view.active]}
    match view.stage:
        case Stage.THEME:
            return MovingOn(
                _("%(name)s loses the turn, and the next player sets the scene.") % who,
                teller=view.active,
                effect_if_told=_("The scene is set, and %(name)s turns the first card.") % who,
            )
        case Stage.PASSAGE:
            return MovingOn(
                _("The card stays in the story with no passage, and the turn passes."),
                teller=view.active,
                effect_if_told=_("%(name)s’s passage counts, and the turn passes.") % who,
            )
        case Stage.TURN:
            return MovingOn(_("%(name)s’s turn passes to the next player.") % who)
        case Stage.READY:
            return MovingOn(_("Starts the recall’s timer now."))
        case Stage.RECALL:
            return MovingOn(_("Ends the recall now: it is lost, and the challenger wins."))
        case Stage.LISTS if "hand_in" in view.offers:  # the host's clock is their own list's
            return None
        case Stage.LISTS:
            return MovingOn(_("No more lists can be begun. Those that have been begun decide."))


def foresee(before: View, after: View, names: Sequence[str]) -> list[str]:
    """Warnings of what an event would do.

    Never how a recall would come out, which depends on the covered cards.
    """
    who = {"name": names[before.active]}
    if before.stage is Stage.PASSAGE and after.stage is Stage.TURN:
        return [_("The card that %(name)s turned stays in the story, with no passage.") % who]
    if before.stage is Stage.READY and after.stage is Stage.RECALL:
        return [_("The recall’s timer starts at once.")]
    present = [
        seat for seat in before.recallers if after.outlook.presence[seat] is Presence.PRESENT
    ]
    if before.stage is Stage.RECALL and not present:
        return [
            _("No recaller is left, but the timer runs on. If it runs out, the challenger wins.")
        ]
    return []
