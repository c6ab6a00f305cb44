"""Tells each player what is going on and what to do, so that no one needs the rules page."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from lobby.games.registry import Guidance

from .rules.state import Stage
from .rules.views import View


def guide(view: View, names: Sequence[str]) -> Guidance:
    if view.turn is None:
        return volunteering(view, names)
    cast, me, wait = view.turn.cast, view.outlook.seat, view.outlook.wait
    who = {
        "teller": names[cast.storyteller],
        "judge": "" if cast.judge is None else names[cast.judge],
    }
    match view.stage:
        case Stage.TELL if wait:
            return Guidance(
                _("Tell your story"),
                _("Tell a true story that fits your card, without saying what the card shows."),
                _("Tie the story to the card’s feeling, not to a thing in it."),
            )
        case Stage.TELL:
            return Guidance(
                _("%(teller)s is telling a story") % who,
                _("It is a true one, brought to mind by a card that you cannot see."),
            )
        case Stage.JUDGE if wait:
            return Guidance(
                _("Your team needs a judge"),
                _("The judge sees the storyteller’s card, and picks which team must find it."),
                _("The judge is your captain, and earns an extra point if your team wins."),
            )
        case Stage.JUDGE:
            return Guidance(
                _("A judge is wanted"),
                _("Someone who is not on %(teller)s’s team will step up.") % who,
            )
        case Stage.CHOOSE if wait:
            return Guidance(
                _("Which team shall guess?"),
                _("If this card is easy to match to the story, take it. If it is hard, leave it."),
                _("If you hold a better fit than the real card, let the other team guess."),
            )
        case Stage.CHOOSE:
            return Guidance(
                _("%(judge)s is judging") % who,
                _("One team will look for the real card, and the other will slip in decoys."),
            )
        case Stage.ADD if wait and me == cast.storyteller:
            return Guidance(
                _("Add a decoy"),
                _("Your team is bluffing: add a second card."),
                _("If the guessers fall for it, you earn an extra point."),
            )
        case Stage.ADD if wait:
            return Guidance(
                _("Add a decoy"),
                _("Pick the card that best fits the story."),
                _("If the guessers fall for your card, you earn an extra point."),
            )
        case Stage.ADD:
            return Guidance(
                _("Decoys are being added"),
                _("They will be shuffled in with %(teller)s’s card.") % who,
            )
        case Stage.GUESS:
            return guessing(view, me in (cast.storyteller, cast.judge), who)
        case _ if wait:
            return Guidance(
                _("Which is the better story?"),
                _("Vote on the story alone, and not its card. Your vote is secret."),
            )
        case _:
            return Guidance(
                _("The best-story ballot is open"), _("The next turn begins when the votes are in.")
            )


def volunteering(view: View, names: Sequence[str]) -> Guidance:
    advice = _("Choose a card that reminds you of something that really happened to you.")
    hint = _("Telling earns extra points. If two cards fit, keep the better one as a decoy.")
    if view.number == 1:
        hint = _("You will tell the story, and the others will try to spot your card among decoys.")
    if "claim" in view.offers and view.called in (None, view.outlook.seat):
        headline = _("Who has a story?") if view.called is None else _("You are called on to tell")
        return Guidance(headline, advice, hint)
    if view.called is not None:
        headline = _("%(name)s is called on to tell") % {"name": names[view.called]}
        return Guidance(headline, _("You can still volunteer.") if "claim" in view.offers else "")
    if view.outlook.seat is None:
        return Guidance(_("Who has a story?"), _("Look through your hand for a true memory."))
    return Guidance(_("Who has a story?"), _("Someone else tells this one."))


def guessing(view: View, is_captain: bool, who: dict[str, str]) -> Guidance:
    assert view.turn is not None
    if "guess" in view.offers and view.turn.split:
        return Guidance(
            _("Your team is split"), _("Talk it over. More than half of you must be on one card.")
        )
    if "guess" in view.offers:
        return Guidance(
            _("Which card is %(teller)s’s?") % who,
            _("Pick one. Most of the guessers must agree."),
        )
    headline = _("The guessers are split") if view.turn.split else _("The guessers are voting")
    if is_captain:
        return Guidance(headline, _("You know the answer, so keep silent."))
    if view.outlook.seat is None:
        return Guidance(headline, _("Which card is %(teller)s’s?") % who)
    return Guidance(headline, _("Feel free to lead them astray."))
