"""What happens in someone's circles when their account changes."""

from typing import Any

from accounts.models import User

from . import members
from .models import Circle, OpenedStory


def has_circles(user: User) -> bool:
    return members.circles_of(user).exists()


def has_more_than(guest: User, voucher: User) -> bool:
    return members.circles_of(guest).exclude(pk__in=members.circles_of(voucher)).exists()


def move_shared_circles(old: User, new: User, voucher: User) -> None:
    for circle in members.circles_of(old).filter(pk__in=members.circles_of(voucher)):
        members.replace(circle, old, new)


def merge_guest(guest: User, account: User) -> None:
    for circle in Circle.objects.filter(members__user=guest):
        members.replace(circle, guest, account)


def leave_all(user: User) -> list[str]:
    for circle in members.circles_of(user):
        members.leave(circle, user)
    return []


def export(user: User) -> dict[str, Any]:
    opened = OpenedStory.objects.filter(text__seat__user=user, text__erased=False)
    titles = list(opened.values_list("circle", "text__created_at"))
    return {
        "circles": [
            {
                "name": member.circle.name,
                "joined_at": member.joined_at,
                "is_owner": member.circle.owner_id == user.pk,
                "opened_stories_told_at": [at for pk, at in titles if pk == member.circle_id],
            }
            for member in user.memberships.filter(removed=False).select_related("circle")
        ]
    }
