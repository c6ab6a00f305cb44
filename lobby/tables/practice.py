"""A game against bots, with no deadline, that starts at once."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from lobby.decks.access import default_decks, usable_decks
from lobby.decks.mixing import mix
from lobby.engine.values import Pace
from lobby.games.models import Game
from lobby.games.registry import GameKind
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit

from .actions import gathering
from .actions.creating import create_table
from .setup import default_options

UNNAMED = _("Guest")
ABANDONED_AFTER = timedelta(days=7)
GUESTS_KEEP_FINISHED_FOR = timedelta(days=30)


def begin(kind: GameKind, user: User) -> Game:
    usable = [deck for deck in usable_decks(user, kind.slug) if deck.owner_id is None]
    choices = filter(None, [default_decks(usable), *([deck] for deck in usable)])
    enough = (c for c in choices if c[0].needs.seats(mix(c).counts()) >= kind.practice_players)
    if not (decks := next(enough, None)):
        raise ValidationError(_("This game has no deck to practise with. Please tell the admin."))
    game = create_table(
        kind,
        user,
        decks[0],
        more_decks=decks[1:],
        practice=True,
        pace=Pace.LIVE,
        max_seats=kind.practice_players,
        options=default_options(kind) | dict(kind.practice_options),
    )

    def add_bots_and_start(table: LockedTable) -> None:
        while table.free_seats:
            gathering.add_bot(table, user)
        gathering.start(table, user)

    submit(game.pk, add_bots_and_start)
    return game


def forget_abandoned_practice() -> None:
    now, finished = timezone.now(), Q(status=Game.Status.FINISHED)
    abandoned = ~finished & Q(changed_at__lt=now - ABANDONED_AFTER)
    of_guests = finished & Q(host__email=None, changed_at__lt=now - GUESTS_KEEP_FINISHED_FOR)
    Game.objects.filter(abandoned | of_guests, practice=True).delete()
