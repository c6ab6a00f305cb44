"""What happens at someone's events when their account changes."""

from typing import Any

from accounts.models import User

from . import attendees, hosting
from .models import Event


def has_events(user: User) -> bool:
    return attendees.events_of(user).exists()


def has_more_than(guest: User, voucher: User) -> bool:
    return attendees.events_of(guest).exclude(host=voucher).exists()


def move_shared_events(old: User, new: User, voucher: User) -> None:
    for event in attendees.events_of(old).filter(host=voucher):
        attendees.replace(event, old, new)


def merge_guest(guest: User, account: User) -> None:
    for event in Event.objects.filter(attendees__user=guest):
        attendees.replace(event, guest, account)


def leave_all(user: User) -> list[str]:
    for event in user.hosted_events.all():
        hosting.dissolve(event)
    user.attendances.update(removed=True)
    return []


def export(user: User) -> dict[str, Any]:
    events = attendees.events_of(user).order_by("pk")
    return {"events": [{"name": str(e), "is_host": e.host_id == user.pk} for e in events]}
