"""Dealing an event's people into even, legal tables."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from random import SystemRandom

from django.core.exceptions import ValidationError
from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import in_language, on_site
from accounts.models import User
from lobby.decks.access import usable_decks
from lobby.decks.mixing import mix
from lobby.decks.models import Deck
from lobby.engine.values import IllegalMove, Pace
from lobby.games.models import Game, Seat
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit
from lobby.tables.actions import gathering, latecomers
from lobby.tables.actions.creating import create_table

from . import attendees
from .models import Attendee, Event, EventTable

PASSED_ON = ("options", "period", "time_limit", "language", "call_url", "has_chat", "has_recording")


def decks_of(event: Event) -> list[Deck]:
    return list(usable_decks(event.host, event.kind_slug).filter(pk__in=event.decks.all()))


def most_seats(decks: Sequence[Deck]) -> int:
    if not (seats := decks and decks[0].needs.seats(mix(decks).counts())):
        raise ValidationError(_("The event’s decks are no longer enough. Choose others."))
    return seats


def table_count(people: int, size: int, fewest: int, most: int) -> int:
    """As few tables as keep to the size. They grow past it only if one would be too small."""
    count = min(ceil(people / size), people // fewest)
    if not count:
        words = _("This game needs at least %(needed)d players, and %(has)d have come.")
        raise ValidationError(words, params={"needed": fewest, "has": people})
    if ceil(people / count) > most:
        words = _(
            "%(people)d people do not divide into tables of %(fewest)d to %(most)d, "
            "which is what the cards allow. Add a deck."
        )
        raise ValidationError(words, params={"people": people, "fewest": fewest, "most": most})
    return count


def last_seats(event: Event) -> dict[int, int]:
    """The id of the game at which each user sat in the latest sitting."""
    seats = Seat.objects.filter(game__in=event.games.filter(in_event__sitting=event.sitting))
    return dict(seats.exclude(user=None).values_list("user", "game"))


def plan(event: Event, most: int, *, afresh: bool = False) -> dict[int, list[Attendee]]:
    """Give everyone a planned table, and keep what the host has arranged."""
    people, fewest = list(event.present), event.kind.rules.min_players
    tables: dict[int, list[Attendee]] = defaultdict(list)
    for person in people:
        if person.planned_table and not afresh:
            tables[person.planned_table].append(person)
    new = [person for person in people if afresh or not person.planned_table]
    if new or not tables:
        count = table_count(len(people), min(event.table_size, most), fewest, most)
        first = max(tables, default=0) + 1
        more = min(count - len(tables), len(new) // fewest)
        tables |= {number: [] for number in range(first, first + more)}
    # Those who last sat together are dealt one after another, and so to different tables.
    SystemRandom().shuffle(new)
    last = last_seats(event)
    for person in sorted(new, key=lambda person: last.get(person.user_id, 0)):
        person.planned_table = min(tables, key=lambda number: (len(tables[number]), number))
        tables[person.planned_table].append(person)
    Attendee.objects.bulk_update(new, ["planned_table"])
    return dict(sorted(tables.items()))


def check_between_games(event: Event) -> None:
    if event.running.exists():
        raise ValidationError(_("Some tables are still playing. Finish them first."))


def make_plan(event: Event, *, afresh: bool = False) -> None:
    with attendees.locked(event):
        check_between_games(event)
        plan(event, most_seats(decks_of(event)), afresh=afresh)


def move(event: Event, people: Sequence[Attendee], number: int) -> None:
    with attendees.locked(event):
        check_between_games(event)
        event.present.filter(pk__in=[person.pk for person in people]).update(planned_table=number)


def start(event: Event, after_sitting: int) -> None:
    """Deal the next sitting, and start all its games. A second press does nothing."""
    with attendees.locked(event):
        if event.sitting != after_sitting:
            return
        check_between_games(event)
        decks = decks_of(event)
        fewest, most = event.kind.rules.min_players, most_seats(decks)
        tables = plan(event, most)
        for number, people in tables.items():
            if not fewest <= len(people) <= most:
                words = _("Table %(number)d has %(has)d, and needs from %(fewest)d to %(most)d.")
                facts = {"number": number, "has": len(people), "fewest": fewest, "most": most}
                raise ValidationError(words, params=facts)
        event.sitting, event.opened_at, event.message = event.sitting + 1, timezone.now(), ""
        event.save(update_fields=["sitting", "opened_at", "message"])
        for number, people in tables.items():
            open_table(event, number, [person.user for person in people], decks, most)
        event.attendees.update(planned_table=None)


def open_table(
    event: Event, number: int, users: Sequence[User], decks: Sequence[Deck], seats: int
) -> None:
    with in_language(on_site(event.language)):
        name = _("Table %(number)d") % {"number": number}
    game = create_table(
        event.kind,
        event.host,
        decks[0],
        more_decks=decks[1:],
        seat_host=False,
        name=name,
        pace=Pace.LIVE,
        max_seats=seats,
        locked=True,  # newcomers come by the event's code
        group_kind="event",
        group_path=event.get_absolute_url(),
        **{field: getattr(event, field) for field in PASSED_ON},
    )
    event.tables.create(game=game, sitting=event.sitting, number=number)
    event.attendees.filter(user__in=users).update(sitting=event.sitting)
    Seat.objects.bulk_create(Seat(game=game, user=user) for user in users)

    def begin(table: LockedTable) -> None:
        gathering.begin(table)
        table.announce("reads_along", event.host)

    submit(game.pk, begin)


def arrive(event: Event, user: User) -> None:
    with attendees.locked(event):
        attendees.add(event, user)
        if event.running.exists():
            seat_latecomers(event)


def unseated(event: Event) -> list[User]:
    return [each.user for each in event.present.filter(sitting__lt=event.sitting)]


def seat_latecomers(event: Event) -> None:
    """Each goes to the table with most room. With none, they wait for enough to open another."""
    waiting = [user for user in unseated(event) if not sit_down(event, user)]
    if len(waiting) >= event.kind.rules.min_players:
        with suppress(ValidationError):  # the decks have shrunk, so they wait for the host
            decks = decks_of(event)
            most = most_seats(decks)
            numbers = event.tables.filter(sitting=event.sitting).values_list("number", flat=True)
            open_table(event, max(numbers) + 1, waiting[:most], decks, most)


def seat_those_who_wait() -> None:
    """The recurring job, for seats that have come free."""
    waiting = Attendee.objects.filter(removed=False, sitting__lt=F("event__sitting"))
    playing = EventTable.objects.filter(game__status=Game.Status.RUNNING).values("event")
    for event in Event.objects.filter(pk__in=waiting.filter(event__in=playing).values("event")):
        with attendees.locked(event):
            if event.running.exists():
                seat_latecomers(event)


def sit_down(event: Event, user: User) -> bool:
    taken = Count("seats", filter=~Q(seats__presence="gone"))
    games = event.running.exclude(pk__in=user.seats.values("game")).annotate(taken=taken)
    with_room = games.filter(taken__lt=F("max_seats")).order_by("taken", "pk")
    for game_id in with_room.values_list("pk", flat=True):
        with suppress(IllegalMove):  # it has too few cards left, or has just ended
            submit(game_id, partial(bring_in, user=user))
            event.attendees.filter(user=user).update(sitting=event.sitting)
            return True
    return False


def bring_in(table: LockedTable, user: User) -> None:
    if table.free_seats < 1:
        raise IllegalMove("full")
    table.all_seats.append(seat := Seat.objects.create(game=table.game, user=user, asking=True))
    latecomers.bring_in(table, seat)
