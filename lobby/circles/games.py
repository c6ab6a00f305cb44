"""Making a circle from a table, and a circle's next game."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from lobby.decks.access import default_decks, usable_decks
from lobby.decks.mixing import mix
from lobby.decks.models import Deck
from lobby.engine.values import IllegalMove, Pace
from lobby.games.forms.host import DEFAULT_SLOW_HOURS
from lobby.games.models import Game
from lobby.games.registry import GAMES, GameKind
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit
from lobby.games.wording import REFUSALS, refusal_in_words
from lobby.notices.models import Webhook
from lobby.tables.actions import gathering
from lobby.tables.actions.creating import create_table
from lobby.tables.setup import default_options
from lobby.tables.strangers.blocks import kept_apart_from

from . import members, notices
from .models import Circle, CircleGame

USUAL = ("pace", "period", "time_limit", "language", "call_url")
MONTH = timedelta(days=30)
#: How long a monthly game waits for members to take a seat.
TIME_TO_ANSWER = timedelta(days=3)
SLOW_PERIOD = timedelta(hours=DEFAULT_SLOW_HOURS)


@transaction.atomic
def make_empty(owner: User, name: str) -> Circle:
    usual = {"pace": Pace.CORRESPONDENCE, "period": SLOW_PERIOD, "language": owner.language_code}
    circle = Circle.objects.create(name=name, owner=owner, kind_slug=next(iter(GAMES)), **usual)
    circle.members.create(user=owner)
    return circle


def make_from(table: LockedTable, user: User, name: str) -> None:
    """Make a circle of those who have stayed to a game's end. Pass it to `submit()`."""
    game, number = table.game, table.require_player(user)
    if not game.is_finished or game.practice:
        raise IllegalMove("not_over")
    if table.seats[number].is_gone:
        raise IllegalMove("gone")
    if game.group_kind:  # another player was quicker
        return
    usual = {field: getattr(game, field) for field in USUAL}
    options = {game.kind_slug: game.options}
    circle = Circle.objects.create(
        name=name, owner=user, kind_slug=game.kind_slug, options=options, **usual
    )
    apart = kept_apart_from(user.pk)
    for seat in table.seats:
        if seat.user and not (seat.is_gone or seat.is_vacant or seat.user_id in apart):
            circle.members.create(user=seat.user)
    # Another's private deck was lent to one table, and is for them to lend again.
    circle.decks.add(*(deck for deck in game.chosen_decks() if deck.owner_id in (None, user.pk)))
    own_webhooks = list(game.webhooks.filter(owner=user))
    Webhook.objects.filter(pk__in=[w.pk for w in own_webhooks]).update(
        purpose=Webhook.Purpose.CIRCLE
    )
    circle.webhooks.add(*own_webhooks)
    CircleGame.objects.create(circle=circle, game=game)
    game.group_kind, game.group_path = "circle", circle.get_absolute_url()
    table.announce("circle", user)


def adopt(circle: Circle, game: Game) -> None:
    """Make a new table one of the circle's."""
    CircleGame.objects.create(circle=circle, game=game)
    game.group_kind, game.group_path = "circle", circle.get_absolute_url()
    game.save(update_fields=["group_kind", "group_path"])
    game.webhooks.add(*circle.webhooks.all())


def adopt_rematch(old: Game, new: Game, user: User) -> None:
    if (
        circle := members.circles_of(user)
        .filter(pk__in=CircleGame.objects.filter(game=old).values("circle"))
        .first()
    ):
        adopt(circle, new)
        lent = set(decks_of(circle, new.kind))
        new.more_decks.add(*(deck for deck in old.chosen_decks() if deck in lent))
        notices.ask(circle, new, besides=old.seats.values_list("user", flat=True))


def lends_decks(game: Game, owner_id: int) -> bool:
    """Whoever leaves takes their decks out of the circle."""
    return CircleGame.objects.filter(game=game, circle__decks__owner=owner_id).exists()


def decks_of(circle: Circle, kind: GameKind) -> list[Deck]:
    """The circle's decks for a game, with the site's default ones if they are not enough."""
    allowed = Q(status=Deck.Status.PUBLISHED) | Q(owner__in=circle.present.values("user"))
    decks = list(circle.decks.filter(allowed, game=kind.slug))
    if decks and decks[0].needs.seats(mix(decks).counts()):
        return decks
    return list(dict.fromkeys([*decks, *default_decks(usable_decks(None, kind.slug))]))


def set_up(circle: Circle, host: User, kind: GameKind, **changes: Any) -> Game:
    """A gathering table with the circle's usual settings. Its members are asked, and not seated."""
    decks = decks_of(circle, kind)
    seats = decks[0].needs.seats(mix(decks).counts()) if decks else 0
    fields = {field: getattr(circle, field) for field in USUAL} | changes
    game = create_table(
        kind,
        host,
        None,
        name=circle.name,
        max_seats=seats or kind.rules.max_players,
        options=default_options(kind) | circle.options.get(kind.slug, {}),
        **fields,
    )
    game.more_decks.add(*decks)
    adopt(circle, game)
    notices.ask(circle, game)
    return game


def play_next(circle: Circle, user: User, kind: GameKind) -> Game:
    """Set up the next game, or take a seat at it if another member has just done so."""
    with members.locked(circle):
        waiting = circle.games.filter(status=Game.Status.OPEN, kind_slug=kind.slug)
        for game in waiting.order_by("pk"):
            try:
                return submit(game.pk, partial(gathering.join, user=user)).game
            except IllegalMove:  # it is full or locked, or they were removed from it
                continue
        return set_up(circle, user, kind)


def take_seat(circle: Circle, user: User, slug: str) -> Game:
    if not (game := circle.games.filter(slug=slug).first()):
        raise ValidationError(REFUSALS["cancelled"])

    def sit_down(table: LockedTable) -> None:
        if not table.seat_of(user.pk):
            gathering.check_open(table.game)
        gathering.join(table, user)

    try:
        return submit(game.pk, sit_down).game
    except IllegalMove as refusal:
        raise ValidationError(refusal_in_words(refusal, game.kind, ())) from None


def start_monthly_games() -> None:
    """The recurring job."""
    now = timezone.now()
    for circle in Circle.objects.filter(next_monthly_at__lte=now):
        with members.locked(circle):
            if circle.next_monthly_at and circle.next_monthly_at <= now:
                start_monthly_game(circle)


def start_monthly_game(circle: Circle) -> None:
    now = timezone.now()
    since = circle.games.filter(created_at__gt=circle.monthly_since)
    latest = list(since.order_by("-pk").values_list("status", flat=True)[:2])
    is_dormant = latest == [Game.Status.CANCELLED] * 2  # no one came, twice running
    circle.next_monthly_at = None if is_dormant else now + MONTH
    circle.save(update_fields=["next_monthly_at"])
    if is_dormant or Game.Status.OPEN in latest or circle.owner is None:
        return
    slow = {
        "pace": Pace.CORRESPONDENCE,
        "starts_at": now + TIME_TO_ANSWER,
        "starts_when_full": True,
    }
    if circle.pace == Pace.LIVE:
        slow |= {"period": SLOW_PERIOD, "time_limit": None, "call_url": ""}
    game = set_up(circle, circle.owner, circle.kind, seat_host=False, **slow)
    # A host can read along, so it is whoever sits down first.
    Game.objects.filter(pk=game.pk).update(host=None)
