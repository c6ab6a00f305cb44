"""Tells each player what is going on and what to do, so that no one needs the rules page."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lobby.games.registry import Guidance

from .rules.state import TELLING, Stage
from .rules.views import View


def guide(view: View, names: Sequence[str]) -> Guidance:
    if view.catch_up:
        return Guidance(
            _("Catch up on the story"),
            _("Remember this card and its place. Next covers it for good."),
        )
    return telling(view, names) if view.stage in TELLING else recalling(view, names)


def telling(view: View, names: Sequence[str]) -> Guidance:
    who, offers = {"name": names[view.active]}, view.offers
    if "announce" in offers:
        return Guidance(_("Set the scene"), _("Say what kind of story this Theme suggests to you."))
    if "write" in offers:
        return Guidance(
            _("Bring this card into the story"),
            _("Add a sentence or two."),
            _("The stranger the link to the last card, the easier it is to remember."),
        )
    if "turn" in offers and "end" in offers:
        return Guidance(
            _("Your turn"),
            _("Turn a card and continue, or end the story and dare the others to recall it."),
            _("If they recall it, each wins a card. If they slip, you win two."),
        )
    if "turn" in offers:
        return Guidance(_("Begin the story"), _("Turn the first card."))
    if "end" in offers:
        return Guidance(_("End the story"), _("No card is left to turn."))
    advice = _("Remember the cards in order: each one covers the last.")
    if view.stage is Stage.THEME:
        return Guidance(_("%(name)s is setting the scene") % who, advice)
    if view.stage is Stage.PASSAGE:
        return Guidance(_("%(name)s is telling") % who, advice)
    return Guidance(_("It is %(name)s’s turn") % who, advice)


def recalling(view: View, names: Sequence[str]) -> Guidance:
    offers = view.offers
    facts = {
        "name": names[view.active],
        "count": view.count,
        "seconds": view.options.seconds,
        "place": len(view.turned) + 1,
    }
    task = (
        ngettext(
            "The recallers get %(seconds)d seconds to name its %(count)d card.",
            "The recallers get %(seconds)d seconds to name its %(count)d cards, in order.",
            view.count,
        )
        % facts
    )
    if view.stage is Stage.READY:
        mine = "start" in offers
        headline = _("You ended the story") if mine else _("%(name)s ended the story") % facts
        return Guidance(
            headline, _("Now the others must name its cards, in order.") if mine else task
        )
    if "start" in offers:
        return Guidance(
            _("Ready to recall?"), task, _("Your list is private, and is pooled with the others’.")
        )
    if "hand_in" in offers:
        return Guidance(
            _("List the cards, from the first"),
            _("What is on your list when time runs out counts."),
        )
    if view.stage is Stage.LISTS:
        advice = _("Your list is in.") if view.my_list else ""
        return Guidance(_("The recallers are making their lists"), advice)
    if "name" in offers:
        advice = _("A name counts when most of you agree. One mistake ends the round.")
        if view.options.taking_turns or len(view.recallers) == 1:
            advice = _("Your answer counts at once, and one mistake ends the round.")
        return Guidance(_("What was card %(place)d of %(count)d?") % facts, advice)
    if view.options.taking_turns:
        return Guidance(_("%(name)s is naming card %(place)d of %(count)d") % facts)
    advice = (
        _("Keep silent. One slip, and you win two cards.")
        if view.outlook.seat == view.challenger
        else ""
    )
    return Guidance(_("The recallers are on card %(place)d of %(count)d") % facts, advice)
