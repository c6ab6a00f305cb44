"""Who is in a circle. None of this touches a table or a story, but to close what was opened."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from lobby.games.models import Game, Seat
from lobby.notices.models import Webhook
from lobby.tables import groups

from .models import Circle, Member

MOST_MEMBERS = 60


def locked(circle: Circle) -> AbstractContextManager[None]:
    return groups.taking_turns(circle, if_gone=_("The circle has been deleted."))


def circles_of(user: User) -> QuerySet[Circle]:
    return Circle.objects.filter(pk__in=user.memberships.filter(removed=False).values("circle"))


def circles_with_news(user: User) -> Iterator[Any]:
    """For My games."""
    gathering = Game.objects.filter(in_circle__circle=OuterRef("pk"), status=Game.Status.OPEN)
    circles = circles_of(user).annotate(
        size=Count("members", filter=Q(members__removed=False)),
        asks=Exists(gathering.exclude(seats__user=user)),
    )
    for circle in circles.order_by("name"):
        size = ngettext("A circle of %d", "A circle of %d", circle.size) % circle.size
        news = _("A game is gathering. Will you play?") if circle.asks else size
        yield {"name": circle.name, "get_absolute_url": circle.get_absolute_url(), "news": news}


def share_a_circle(one: User, other: User) -> bool:
    return circles_of(one).filter(pk__in=circles_of(other)).exists()


def check_has_room(circle: Circle) -> None:
    if circle.present.count() >= MOST_MEMBERS:
        raise ValidationError(
            _("A circle can have %(most)d members."), params={"most": MOST_MEMBERS}
        )


def join(circle: Circle, user: User) -> None:
    with locked(circle):
        if not (member := circle.members.filter(user=user).first()):
            check_has_room(circle)
            circle.members.create(user=user)
        elif member.removed:
            raise ValidationError(_("You have been removed from this circle."))


def leave(circle: Circle, user: User, *, removed: bool = False) -> None:
    """Take out a member, with the decks, chat apps and stories that they had opened to it."""
    with locked(circle):
        member = circle.members.filter(user=user)
        if removed:
            member.update(removed=True)
        else:
            member.delete()
        circle.decks.remove(*user.decks.all())
        circle.webhooks.filter(owner=user).delete()
        circle.opened_stories.filter(text__seat__user=user).delete()
        # An account before a guest, who is more easily lost.
        heirs = circle.present.alias(is_guest=Q(user__email=None)).order_by("is_guest", "pk")
        if not (heir := heirs.first()):
            delete(circle)
        elif circle.owner_id in (user.pk, None):
            Circle.objects.filter(pk=circle.pk).update(owner=heir.user_id)


def replace(circle: Circle, old: User, new: User) -> None:
    """Give one user's place to another. A removal holds, whichever of the two it was."""
    with transaction.atomic():  # not the circle's lock, since the caller may hold a table's
        rows = Member.objects.filter(circle=circle, user__in=[old, new])
        first, *others = rows
        removed = circle.owner_id not in (old.pk, new.pk) and any(row.removed for row in rows)
        rows.filter(pk__in=[row.pk for row in others]).delete()
        rows.filter(pk=first.pk).update(user=new, removed=removed)
        Circle.objects.filter(pk=circle.pk, owner=old).update(owner=new)
        circle.webhooks.filter(owner=old).update(owner=new)


@transaction.atomic
def delete(circle: Circle) -> None:
    groups.ungroup(circle.games.all())
    Webhook.objects.filter(circles=circle).delete()
    circle.delete()


def standings(circle: Circle) -> list[dict[str, Any]]:
    """Each member's games and wins in this season, the most wins first."""
    games = circle.games.filter(status=Game.Status.FINISHED)
    if circle.season_began_at:
        games = games.filter(ended_at__gte=circle.season_began_at)
    seats = Seat.objects.filter(game__in=games).exclude(number=None).order_by().values("user")
    totals = seats.annotate(games=Count("pk"), wins=Count("pk", filter=Q(won=True)))
    by_user = {row["user"]: row for row in totals}
    rows = [
        {"games": 0, "wins": 0, **by_user.get(member.user_id, {}), "user": member.user}
        for member in circle.present.select_related("user")
    ]
    return sorted(rows, key=lambda row: (-row["wins"], -row["games"]))
