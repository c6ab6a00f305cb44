"""What leaving the site, or a holiday, would do at each of someone's tables."""

import logging
from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.models import User
from lobby.engine.events import Away, Resign

from ..consequences import can_be_saved_by_a_newcomer, foresee
from ..models import Game
from ..table import Table
from ..transaction import succession
from .memberships import UNFINISHED, games_of

logger = logging.getLogger(__name__)


def on_leaving(user: User) -> list[str]:
    return for_each_table(user, leaving)


def on_holiday(user: User) -> list[str]:
    return for_each_table(user, holiday)


def for_each_table(user: User, tell: Callable[[Table, User], list[str]]) -> list[str]:
    """One entry for each table at which something would happen, beginning with its name."""
    games = Game.objects.filter(pk__in=games_of(user, UNFINISHED), practice=False).order_by("pk")
    entries = []
    for game in games:
        try:
            sentences = tell(Table(game), user)
        except Exception:  # a broken game must not stand in the way of deleting an account
            logger.exception("Game %s could not be read.", game.pk)
            sentences = [_("This table has a fault, so we cannot say what happens there.")]
        if sentences:
            words = _("%(table)s: %(consequences)s")
            entries.append(words % {"table": game.title, "consequences": " ".join(sentences)})
    return entries


def playing_as(table: Table, user: User) -> int | None:
    seat = table.seat_of(user.pk)
    return seat.number if seat and not seat.is_gone else None


def leaving(table: Table, user: User) -> list[str]:
    game, number = table.game, playing_as(table, user)
    heirs = [other for other in succession.players_who_can_host(table) if other != user]
    if game.is_open and game.host_id == user.pk and not heirs:
        return [_("The table is cancelled.")]
    if number is None:
        sentences = [_("A seat becomes free.")] if game.is_open and table.seat_of(user.pk) else []
    elif can_be_saved_by_a_newcomer(table, number):
        sentences = [
            _(
                "Too few players would be left. The game stops until its host gives the seat "
                "to a latecomer or a bot, or ends it with no winner."
            )
        ]
    else:
        sentences = foresee(table, Resign(number)) or [_("The game goes on for the others.")]
    if game.host_id == user.pk and heirs:
        sentences.append(_("Another player becomes the host."))
    return sentences


def holiday(table: Table, user: User) -> list[str]:
    game, number = table.game, playing_as(table, user)
    if number is None or table.seats[number].is_away:
        return []
    sentences = foresee(table, Away(number)) or [_("The game goes on for the others.")]
    if game.host_id == user.pk and succession.players_who_can_host(table) != [user]:
        sentences.append(_("Another player stands in as host until you are back."))
    return sentences
