"""Who is never to be matched with whom."""

from typing import Any

from django.db.models import Q

from accounts.models import User

from ..models import Block


def kept_apart_from(user_id: int | None) -> set[int]:
    """Those whom this user has blocked, and those who have blocked them."""
    if user_id is None:
        return set()
    pairs = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {pk for pair in pairs.values_list("blocker", "blocked") for pk in pair} - {user_id}


def merge_guest(guest: User, account: User) -> None:
    """A block follows a guest to their account, whichever side of it they are on."""
    rows = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest))
    for pair in list(rows.values_list("blocker", "blocked")):
        blocker, blocked = (account.pk if pk == guest.pk else pk for pk in pair)
        if blocker != blocked:
            Block.objects.get_or_create(blocker_id=blocker, blocked_id=blocked)


def export(user: User) -> dict[str, Any]:
    return {"blocked": list(user.blocks.order_by("pk").values_list("blocked__name", flat=True))}
