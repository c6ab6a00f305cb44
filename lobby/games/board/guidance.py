"""The headline and hint above the board. The game supplies them while it runs."""

from collections.abc import Sequence

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.languages.lists import joined
from lobby.engine.absence import Presence

from ..registry import Guidance
from ..table import Table, Viewer
from ..wording import why_it_ended

LONGEST_IN_A_HEADLINE, MOST_IN_A_HEADLINE = 18, 3  # letters of a name, and names


def shortened(name: str) -> str:
    """A name that leaves room for the rest of a headline. Its end tells namesakes apart."""
    if len(name) <= LONGEST_IN_A_HEADLINE:
        return name
    return f"{name[: LONGEST_IN_A_HEADLINE - 6].rstrip()}…{name[-5:]}"


def guidance_for(table: Table, viewer: Viewer, names: Sequence[str]) -> Guidance:
    if table.state is None:
        return Guidance(before_the_start(table, viewer))
    view = table.view(viewer.number)
    outlook = view.outlook
    if outlook.winners:
        return Guidance(victory(outlook.winners, viewer.number, names), _("The game is over."))
    if outlook.winners is not None:
        advice = " ".join(filter(None, [why_it_ended(table.game), _("Its stories are kept.")]))
        return Guidance(_("The game has ended with no winner"), advice)
    if viewer.number is not None and outlook.presence[viewer.number] is Presence.ARRIVING:
        return Guidance(_("You come in at the next turn"), _("Until then, watch how it goes."))
    timer = table.timer_for(viewer.number)
    if table.game.asleep and not (timer and timer.due_at):
        advice = ngettext(
            "It needs %(needed)d player present, and wakes when enough are back.",
            "It needs %(needed)d players present, and wakes when enough are back.",
            table.rules.min_players,
        )
        if not outlook.asleep:
            advice = _("The bots wait until a person is back.")
        advice %= {"needed": table.rules.min_players}
        return Guidance(_("The table is asleep"), advice, who_is_away(table, names))
    style = table.kind.one_device if table.game.one_device else None
    return (style or table.kind).guide(view, names)


def who_is_away(table: Table, names: Sequence[str]) -> str:
    seats = zip(table.seats, names, strict=True)
    away = [name for seat, name in seats if seat.is_away and not seat.is_vacant]
    return _("Away: %(names)s.") % {"names": joined(away)} if away else ""


def start_warning(table: Table) -> str:
    """Who would begin a slow game away, and whether it would then begin asleep."""
    seats = zip(table.seats, table.names, strict=True)
    away = [name for seat, name in seats if seat.user and seat.user.holiday_ends_at]
    if not away or table.game.is_live:
        return ""
    words = _("On holiday: %(names)s. The game would begin without them.")
    if len(table.seats) - len(away) < table.rules.min_players:
        words = _("On holiday: %(names)s. The table would sleep until enough are back.")
    return words % {"names": joined(away)}


def before_the_start(table: Table, viewer: Viewer) -> str:
    if not table.game.is_open:
        return _("This table was cancelled")
    if len(table.seats) < table.rules.min_players:
        short = table.rules.min_players - len(table.seats)
        return ngettext("Waiting for %d more player", "Waiting for %d more players", short) % short
    if table.game.starts_when_full and not viewer.is_host:
        return _("It starts when the table is full")
    return (
        _("Start when everyone is here") if viewer.is_host else _("Waiting for the host to start")
    )


def victory(winners: Sequence[int], me: int | None, names: Sequence[str]) -> str:
    who = joined(names[seat] for seat in winners)
    if len(winners) > MOST_IN_A_HEADLINE:
        words = ngettext("%d player wins!", "%d players share the win!", len(winners))
        return words % len(winners)
    if len(winners) > 1:
        return _("%(names)s share the win!") % {"names": who}
    return _("You win!") if me in winners else _("%(name)s wins!") % {"name": who}


def nudge(table: Table, names: Sequence[str]) -> str:
    """A reminder to those who are awaited, for a player to paste into the group's own chat."""
    game, outlook = table.game, table.view(None).outlook
    away = [seat for seat, presence in enumerate(outlook.presence) if presence is Presence.AWAY]
    seats = away if game.asleep else outlook.awaited
    return _("%(names)s: %(table)s is waiting for you. %(link)s") % {
        "names": joined(names[seat] for seat in seats)
        or pgettext("to address the whole group", "Everyone"),
        "table": game.title,
        "link": f"{settings.SITE_URL}{game.chat_path}",
    }
