"""What the site says of a Factum turn around the stage and in mail, from an onlooker's view."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lobby.games.registry import Team, Told, TurnSummary

from .rules.state import Ending, Side, Stage
from .rules.views import Cast, Reveal, View

#: Each stage's place on the bar. Claiming to judge and judging are one.
PLACES = {
    Stage.VOLUNTEER: 0,
    Stage.TELL: 1,
    Stage.JUDGE: 2,
    Stage.CHOOSE: 2,
    Stage.ADD: 3,
    Stage.GUESS: 4,
    Stage.BALLOT: 5,
}
SECONDS_FOR_A_REVEAL, SECONDS_FOR_THE_CROWN = 15, 5


def summarise(view: View, names: Sequence[str]) -> TurnSummary:
    latest = view.turn or view.reveal
    summary = TurnSummary(
        crowned=view.title.teller if view.title else None,
        story=Told(latest.story, latest.cast.storyteller) if latest and latest.story else None,
    )
    if view.outlook.winners is not None:
        return summary
    summary = summary._replace(
        title=_("Turn %(number)s") % {"number": view.number},
        goal=goal(view, names),
        stages=(_("Volunteer"), _("Tell"), _("Judge"), _("Decoys"), _("Guess"), _("Best story")),
        stage=PLACES[view.stage],
    )
    if view.turn is None:
        return summary
    cast = view.turn.cast
    captains = {cast.storyteller: _("storyteller"), cast.judge: _("judge")}
    done = {Stage.ADD: view.turn.have_added, Stage.GUESS: [pick.seat for pick in view.turn.guesses]}
    return summary._replace(
        teams=(
            Team(_("Storyteller’s team"), cast.storyteller_team, job(cast, Side.STORYTELLER)),
            Team(_("Judge’s team"), cast.judge_team, job(cast, Side.JUDGE)),
        ),
        roles={seat: role for seat, role in captains.items() if seat is not None},
        done=tuple(done.get(view.stage, ())),
        writer=cast.storyteller if view.stage is Stage.TELL else None,
    )


def job(cast: Cast, side: Side) -> str:
    if cast.guessing is None:
        return ""
    return _("Guessing") if cast.guessing is side else _("Adding decoys")


def goal(view: View, names: Sequence[str]) -> str:
    words = ngettext(
        "The first to %(target)s point wins.",
        "The first to %(target)s points wins.",
        view.options.target,
    ) % {"target": view.options.target}
    if view.options.ending is Ending.EVERYONE:
        words = _("Everyone tells once, and the highest score wins.")
    if view.title is None:
        return words
    best = _("The best story so far is %(name)s’s.") % {"name": names[view.title.teller]}
    return f"{words} {best}"


def recap(view: View, names: Sequence[str]) -> str:
    if view.turn is None or view.stage is Stage.BALLOT:
        return revealed(view.reveal, names) if view.reveal else ""
    cast = view.turn.cast
    facts = {"number": view.number, "teller": names[cast.storyteller]}
    if view.stage is Stage.TELL:
        return _("Turn %(number)s: %(teller)s is the storyteller.") % facts
    sentences = [_("Turn %(number)s: %(teller)s has told a story.") % facts]
    if cast.judge is not None:
        sentences.append(_("%(name)s is the judge.") % {"name": names[cast.judge]})
    if view.stage is Stage.GUESS:
        sentences.append(_("The decoys are in."))
    return " ".join(sentences)


def revealed(reveal: Reveal, names: Sequence[str]) -> str:
    """Say that there is a result, and leave it to the reveal to say which."""
    facts = {"number": reveal.number, "teller": names[reveal.cast.storyteller]}
    return _("Turn %(number)s: the card behind %(teller)s’s story has been revealed.") % facts


def time_to_watch(before: View, after: View) -> int:
    seen, shown = (view.reveal.number if view.reveal else 0 for view in (before, after))
    has_ended = after.number > before.number
    return SECONDS_FOR_A_REVEAL * (shown > seen) + SECONDS_FOR_THE_CROWN * has_ended
