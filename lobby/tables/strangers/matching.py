"""Find me a game: a seat at the best open table, or else a new table."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from lobby.decks.access import default_decks, usable_decks
from lobby.engine.values import IllegalMove, Pace
from lobby.games.forms.host import DEFAULT_LIVE_MINUTES, DEFAULT_SLOW_HOURS
from lobby.games.models import Game
from lobby.games.registry import GameKind
from lobby.games.transaction.submit import submit

from ..actions import gathering
from ..actions.creating import create_table
from ..setup import default_options
from .listing import open_to

#: A new table's period, and how long it waits to fill before it starts with those who have come.
TIMES = {
    Pace.LIVE: (timedelta(minutes=DEFAULT_LIVE_MINUTES), timedelta(minutes=10)),
    Pace.CORRESPONDENCE: (timedelta(hours=DEFAULT_SLOW_HOURS), timedelta(days=1)),
}
SPARE_SEATS = 2
MOST_TRIED = 20


def find_game(user: User, kind: GameKind, pace: Pace, language: str) -> Game:
    wanted = {"kind_slug": kind.slug, "pace": pace, "language": language}
    waiting = Game.objects.filter(status=Game.Status.OPEN, listed=True, **wanted)
    if already := waiting.filter(seats__user=user, seats__removed=False).first():
        return already
    # A game that is under way comes first, then the table that is nearest to full, then the oldest.
    best = ("-open_seats", F("max_seats") - F("taken"), "created_at")
    for game in (
        open_to(user.pk).filter(**wanted).exclude(seats__user=user).order_by(*best)[:MOST_TRIED]
    ):
        with suppress(IllegalMove):  # it has just filled, or asks for more deadlines kept
            return submit(game.pk, partial(gathering.join, user=user)).game
    return open_table(user, kind, pace, language)


def open_table(user: User, kind: GameKind, pace: Pace, language: str) -> Game:
    if not (decks := default_decks(usable_decks(None, kind.slug))):
        raise ValidationError(
            _("This game has no published deck. Please ask the site’s admin for one.")
        )
    limits.TABLES.spend(user.pk)
    period, wait = TIMES[pace]
    return create_table(
        kind,
        user,
        decks[0],
        more_decks=decks[1:],
        pace=pace,
        period=period,
        language=language,
        max_seats=min(kind.rules.min_players + SPARE_SEATS, kind.rules.max_players),
        options=default_options(kind),
        listed=True,
        starts_when_full=True,
        starts_at=timezone.now() + wait,
    )
