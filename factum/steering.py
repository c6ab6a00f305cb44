"""What the host is told before moving the game on, or going on without a player."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lobby.games.registry import MovingOn

from .rules.state import Ending, Stage
from .rules.views import View


def moving_on(view: View, names: Sequence[str]) -> MovingOn | None:
    if view.turn is None:
        return calling_on(view, names)
    teller = view.turn.cast.storyteller
    who = {"name": names[teller]}
    match view.stage:
        case Stage.TELL:
            skipped = _(
                "The story does not count, and the turn begins again. "
                "%(name)s cannot tell until someone else has, unless no one else can."
            )
            told = _("%(name)s’s story counts, and a judge is wanted.")
            return MovingOn(skipped % who, teller, told % who)
        case Stage.JUDGE:
            return MovingOn(_("Draws a judge by lot."))
        case Stage.CHOOSE:
            return MovingOn(_("The judge loses the choice, and the judge’s team guesses."))
        case Stage.ADD:
            return MovingOn(_("Shows the cards now, with the decoys that are in."))
        case Stage.GUESS if view.turn.guesses:
            return MovingOn(_("The card with the most votes is the guess. A tie is drawn by lot."))
        case Stage.GUESS:
            return MovingOn(_("No one has voted yet, so the guessers lose this turn."))
        case _:
            return MovingOn(_("Closes the ballot, and counts the votes that are in."))


def calling_on(view: View, names: Sequence[str]) -> MovingOn | None:
    if view.volunteers == (view.called,):  # they would only be called on again
        return None
    if len(view.volunteers) == 1:
        return MovingOn(_("Calls on %(name)s to tell.") % {"name": names[view.volunteers[0]]})
    if view.called is None:
        return MovingOn(_("Calls on whoever has told the fewest stories."))
    return MovingOn(_("Calls on someone else in place of %(name)s.") % {"name": names[view.called]})


def foresee(before: View, after: View, names: Sequence[str]) -> list[str]:
    """Warnings of what an event would do.

    Never what a guess or a ballot would come to, nor who has a story ready.
    """
    if before.turn is None:
        all_have_told = before.options.ending is Ending.EVERYONE and not after.volunteers
        if all_have_told and before.volunteers and after.outlook.asleep:
            return [_("Everyone else has told. To end the game instead, finish it in Options.")]
        return []
    who = {"name": names[before.turn.cast.storyteller]}
    if after.step == before.step or after.number > before.number:
        return []
    if after.outlook.winners is not None:
        return [_("%(name)s’s story is void, and the turn does not count.") % who]
    return [_("%(name)s’s story is void, and the turn begins again.") % who]
