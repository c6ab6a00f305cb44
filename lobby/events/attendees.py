"""Who is at an event, and the lock under which that changes."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks import memberships
from lobby.games.actions import host_seats
from lobby.games.models import Game, Seat
from lobby.games.player_names import told_apart
from lobby.games.transaction.submit import submit
from lobby.tables import groups

from .models import Attendee, Event

MOST_PEOPLE = 200


def locked(event: Event) -> AbstractContextManager[None]:
    return groups.taking_turns(event, if_gone=_("The event has been erased."))


def events_of(user: User) -> QuerySet[Event]:
    attended = user.attendances.filter(removed=False).values("event")
    return Event.objects.filter(Q(host=user) | Q(pk__in=attended))


def latest_events(user: User) -> Iterator[Any]:
    """For My games."""
    for event in events_of(user).order_by("-pk"):
        news = _("An event that you host") if event.host_id == user.pk else _("An event")
        yield {"name": str(event), "get_absolute_url": event.get_absolute_url(), "news": news}


def path_for_code(code: str) -> str | None:
    event = Event.objects.filter(code=code).first()
    return reverse("join_event", args=[event.invitation]) if event else None


def named(event: Event) -> list[tuple[Attendee, str]]:
    """Everyone who is present, in the order that they came, with namesakes numbered."""
    people = list(event.present)
    return list(zip(people, told_apart(tuple(each.user.name for each in people)), strict=True))


def playing(event: Event) -> QuerySet[Seat]:
    """The seats in the games that are under way."""
    seats = Seat.objects.filter(game__in=event.running, removed=False, asking=False)
    return seats.exclude(presence="gone")


def table_of(event: Event, user: User) -> Game | None:
    if not event.sitting:
        return None
    seat = playing(event).filter(user=user).select_related("game").defer("game__state").first()
    return seat.game if seat else None


def check_takes_newcomers(event: Event) -> None:
    if event.code is None:
        raise ValidationError(_("The host has locked this event."))
    if event.present.count() >= MOST_PEOPLE:
        words = _("This event is full: it takes %(most)d people.")
        raise ValidationError(words, params={"most": MOST_PEOPLE})


def add(event: Event, user: User) -> None:
    """Call this under the lock."""
    if not (attendee := event.attendees.filter(user=user).first()):
        check_takes_newcomers(event)
        event.attendees.create(user=user)
    elif attendee.removed:
        raise ValidationError(_("The host has removed you from this event."))


def leave(event: Event, user: User) -> None:
    with locked(event):
        if game := table_of(event, user):
            submit(game.pk, partial(memberships.depart, user=user))
        event.attendees.filter(user=user, removed=False).delete()
        event.consents.filter(text__seat__user=user).delete()


def remove(event: Event, people: list[Attendee]) -> None:
    """Take people out of the event, and out of any game that is under way."""
    with locked(event):
        users = [each.user_id for each in people]
        event.attendees.filter(user__in=users).update(removed=True, planned_table=None)
        event.consents.filter(text__seat__user__in=users).delete()
        for seat in playing(event).filter(user__in=users):
            with suppress(IllegalMove):  # the last removal has ended it
                submit(seat.game_id, partial(host_seats.remove, host=event.host, seat_id=seat.pk))


def replace(event: Event, old: User, new: User) -> None:
    """Give one user's place to another. A removal holds, whichever of the two it was."""
    with transaction.atomic():  # not the event's lock, since the caller may hold a table's
        rows = event.attendees.filter(user__in=[old, new])
        first = rows[0]
        removed = any(row.removed for row in rows)
        rows.exclude(pk=first.pk if new.pk != event.host_id else 0).delete()
        rows.update(user=new, removed=removed)
