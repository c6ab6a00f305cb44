"""Asking a circle's members to its next game, and its owner to let a member back in."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.languages import in_language
from accounts.models import Claim, User
from accounts.signin import claims
from lobby.games.models import Game
from lobby.games.player_names import likeness
from lobby.notices.chat_apps import notices as webhook_notices
from lobby.notices.chat_apps.sending import working
from lobby.notices.kinds import Item
from lobby.notices.models import Notice
from lobby.notices.queue import notice_for, queue

from .models import Circle

ASKED, CLAIM = "circle_game", "circle_claim"


def chat_token(circle: Circle) -> str:
    return salted_hmac("circle-chat-link", circle.slug, algorithm="sha256").hexdigest()[:10]


def item(circle: Circle, topic: str, subject: str, text: str) -> Item:
    return Item(
        topic=f"{topic}:{circle.pk}",
        thread=f"circle-{circle.slug}",
        heading=circle.name,
        subject=subject % {"circle": circle.name},
        text=text,
        action=_("Go to the circle"),
        path=circle.get_absolute_url(),
        chat_path=f"{reverse('circle_way_back', args=[circle.slug])}{chat_token(circle)}/",
        skips_digest=True,
    )


def ask(circle: Circle, game: Game, besides: Iterable[int | None] = ()) -> None:
    """A live game is now. A slow one waits the usual grace, in which its host may change it."""
    at = timezone.now() + timedelta(seconds=0 if game.is_live else settings.TURN_MAIL_GRACE)
    users = set(circle.present.values_list("user", flat=True)).difference(besides)
    queue([notice_for(user, ASKED, str(game.pk), at, game=game.pk) for user in users])
    webhook_notices.queue_for(working(circle.webhooks.all()), ASKED, str(game.pk), at, game=game.pk)


def asked(notice: Notice) -> Item | None:
    games = Game.objects.filter(pk=notice.data["game"], status=Game.Status.OPEN, locked=False)
    game = games.exclude(in_circle=None).select_related("in_circle__circle").first()
    if game is None:
        return None
    circle, user = game.in_circle.circle, notice.recipient
    if user and (
        game.seats.filter(user=user).exists() or not circle.present.filter(user=user).exists()
    ):
        return None
    with in_language(language := (user or game).language_code):
        text = _("A game of %(game)s is gathering. Take a seat if you would like to play.")
        told = item(circle, ASKED, _("A new game in %(circle)s"), text % {"game": game.kind.name})
    return replace(told, due_at=game.starts_at, language=language)


def place_of(slug: str) -> str:
    return f"circle:{slug}"


def guests_for(circle: Circle, voucher: User, claim: Claim) -> list[User]:
    """Whom a claimant could be.

    The owner answers for the guests, and those who have finished a game with the owner for them.
    """
    rows = circle.present.filter(user__email=None, user__is_active=True).select_related("user")
    guests = [member.user for member in rows]
    named = [guest for guest in guests if likeness(guest.name) == likeness(claim.name)]
    if voucher.pk == circle.owner_id:
        return [guest for guest in named or guests if guest != voucher]
    played = circle.games.filter(status=Game.Status.FINISHED, seats__user=voucher)
    owner = [guest for guest in named or guests if guest.pk == circle.owner_id]
    return owner if owner and played.filter(seats__user=circle.owner_id).exists() else []


def tell_of_claim(circle: Circle, claim: Claim) -> None:
    now = timezone.now()
    users = [member.user for member in circle.present.select_related("user")]
    hour = f"{circle.pk}:{now:%Y%m%d%H}"  # so that a stranger cannot fill a mailbox
    queue(
        [
            notice_for(u.pk, CLAIM, hour, now, circle=circle.pk)
            for u in users
            if guests_for(circle, u, claim)
        ]
    )


def claimed(notice: Notice) -> Item | None:
    user = notice.recipient
    circle = Circle.objects.filter(
        pk=notice.data["circle"], members__user=user, members__removed=False
    ).first()
    if not (circle and user and claims.waiting_at(place_of(circle.slug)).exists()):
        return None
    text = _("Someone on a new device asks to get back in. You can let them in.")
    return item(circle, CLAIM, _("Someone asks to get back to %(circle)s"), text)


KINDS = {ASKED: asked, CLAIM: claimed}
