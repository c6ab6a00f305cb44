"""What an event's host can do to all its tables at once, and to the event."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from accounts import guests
from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks.memberships import erase_whole
from lobby.games.actions import host_clock
from lobby.games.models import Message, new_token
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit
from lobby.tables import groups
from lobby.tables.codes import new_code

from .attendees import locked
from .models import Event

CODE_LASTS = timedelta(days=7)
FOR_ALL: dict[str, Callable[[LockedTable, User], None]] = {
    "pause": host_clock.pause,
    "resume": host_clock.resume,
    "last_turn": host_clock.call_last_turn,
    "finish": host_clock.finish,
}


def at_every_table(event: Event, action: Callable[[LockedTable, User], None]) -> int:
    """Returns how many it acted at. A table refuses if it is so already, or has just ended."""
    count = 0
    for game_id in list(event.running.values_list("pk", flat=True)):
        with suppress(IllegalMove):
            submit(game_id, lambda table: action(table, event.host))
            count += 1
    return count


def move_on(table: LockedTable, host: User, stages: Collection[str]) -> None:
    """End the stage that the host was shown. A table that has got further is left alone."""
    timer = table.view(None).timer or ""
    if f"{table.game.pk}:{timer}" not in stages:
        raise IllegalMove("repeated")
    host_clock.move_on(table, host, timer)


def tell_everyone(event: Event, words: str) -> None:
    def tell(table: LockedTable, host: User) -> None:
        table.require_host(host)
        Message.objects.create(game=table.game, author=host, event="host_message", body=words)
        table.mark_changed()

    Event.objects.filter(pk=event.pk).update(message=words)
    at_every_table(event, tell)


def follow_switches(event: Event) -> None:
    """Turn the chat and recording on or off at the tables that exist already."""

    def switch(table: LockedTable) -> None:
        table.game.has_chat, table.game.has_recording = event.has_chat, event.has_recording
        table.mark_changed()

    games = event.games.exclude(has_chat=event.has_chat, has_recording=event.has_recording)
    for game_id in list(games.values_list("pk", flat=True)):
        submit(game_id, switch)


def lock(event: Event, is_locked: bool) -> None:
    """Unlocking gives a new code."""
    with locked(event):
        event.code = None if is_locked else event.code or new_code()
        event.opened_at = timezone.now()
        event.save(update_fields=["code", "opened_at"])


def renew_screen_link(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(screen_link=new_token())


def lock_old_events() -> None:
    """Lock the events that were played long ago, so that their codes let no stranger in."""
    old = Event.objects.filter(sitting__gt=0, opened_at__lt=timezone.now() - CODE_LASTS)
    old.exclude(code=None).update(code=None)


def erase(event: Event) -> None:
    """Delete the event, its games with all that was told there, and the guests that it made."""
    with locked(event):
        came = event.attendees.values("user")
        sat = event.games.values("seats__user")
        names_only = User.objects.filter(email=None)
        people = list(names_only.filter(pk__in=came) | names_only.filter(pk__in=sat))
        erase_whole(event.games)
        event.delete()
        for guest in people:
            if not guests.is_attached(guest):
                guest.delete()


def dissolve(event: Event) -> None:
    """Delete the event alone."""
    groups.ungroup(event.games)
    event.delete()
