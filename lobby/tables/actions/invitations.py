"""Invitations by mail, limited so that the site cannot be used to mail strangers in bulk."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import in_language
from accounts.languages.lists import joined
from accounts.models import User
from accounts.personal_data import addresses_of
from lobby.engine.values import IllegalMove
from lobby.games.models import Game
from lobby.games.transaction.locked_table import LockedTable
from lobby.notices.kinds import Item
from lobby.notices.models import Notice
from lobby.notices.queue import notice_for, queue

from ..models import Invitation
from .gathering import check_open

KIND = "invitation"
A_DAY_FROM_A_SENDER = 30
A_DAY_TO_AN_ADDRESS = 3
KEPT_FOR = timedelta(days=30)


def invite(table: LockedTable, sender: User, addresses: Sequence[str]) -> None:
    """Queue a mail for each address that this table has not invited yet."""
    table.require_viewer(sender)
    game = table.game
    check_open(game)
    if game.locked:
        raise IllegalMove("locked")
    if not settings.HAS_SMTP:
        raise ValidationError(_("This site sends no mail. Please pass on the link yourself."))
    if not sender.email_is_confirmed:
        raise ValidationError(_("Confirm your own address before you invite others by mail."))

    # One count at a time, across tables. A full lock would also hold up each new row that points
    # to the sender, and two people who invite each other would wait for one another.
    User.objects.select_for_update(no_key=True).get(pk=sender.pk)
    yesterday = table.now - timedelta(days=1)
    # Counted in the outbox, whose rows outlast a sender who deletes their account to start afresh.
    mailed = Notice.objects.filter(kind=KIND, channel=Notice.Channel.MAIL, created_at__gt=yesterday)
    new = not_yet_invited(game, addresses)
    by_sender = Invitation.objects.filter(sender=sender, sent_at__gt=yesterday)
    if by_sender.count() + len(new) > A_DAY_FROM_A_SENDER:
        words = _("You can invite %(limit)d people a day by mail. The link has no limit.")
        raise ValidationError(words, params={"limit": A_DAY_FROM_A_SENDER})
    if mailed.count() + len(new) > settings.INVITATIONS_A_DAY:
        raise ValidationError(_("This site has sent all its invitations for today. Use the link."))

    for address in new:
        invitation = Invitation.objects.create(game=game, sender=sender, address=address)
        # Silently: the sender is not to learn who else has invited this person.
        to_them = mailed.filter(Q(address=address) | Q(recipient__email=address))
        if to_them.count() < A_DAY_TO_AN_ADDRESS:
            queue([notice_of(invitation)])


def not_yet_invited(game: Game, addresses: Sequence[str]) -> list[str]:
    invited = set(game.mailed_invitations.values_list("address", flat=True))
    return [address for address in addresses if address not in invited]


def receipt(game: Game, addresses: Sequence[str]) -> str:
    """What the sender is told. Ask for it before inviting.

    It depends on no one's account or choices, so it cannot promise that a mail goes.
    """
    new = not_yet_invited(game, addresses)
    old = [address for address in addresses if address not in new]
    sentences = []
    if new:
        words = _("Invited, if they take mail from this site: %(addresses)s.")
        sentences.append(words % {"addresses": joined(new)})
    if old:
        words = _("Asked for before, so not mailed again: %(addresses)s.")
        sentences.append(words % {"addresses": joined(old)})
    sentences.append(_("We cannot tell you who gets it, or when. To be sure, send them the link."))
    return " ".join(sentences)


def notice_of(invitation: Invitation) -> Notice:
    user = User.objects.filter(email=invitation.address).first()
    if user and user.email_is_confirmed:
        return notice_for(
            user.pk, KIND, str(invitation.pk), timezone.now(), invitation=invitation.pk
        )
    return Notice(kind=KIND, address=invitation.address, data={"invitation": invitation.pk})


def compose(notice: Notice) -> Item | None:
    invitation = Invitation.objects.filter(pk=notice.data["invitation"]).first()
    if invitation is None:
        return None
    game = invitation.game
    if (
        not game.is_open
        or game.locked
        or game.seats.filter(user__email=invitation.address).exists()
    ):
        return None
    # Of someone with no account, all that is known is what the table speaks.
    language = (notice.recipient or game).language_code
    with in_language(language):
        return replace(invitation_to(game, invitation.sender), language=language)


def invitation_to(game: Game, sender: User) -> Item:
    names = {"name": sender.name, "game": game.kind.name, "tagline": game.kind.tagline}
    return Item(
        topic=f"invitation:{game.pk}",
        thread=f"table-{game.slug}",
        heading=game.title,
        subject=_("%(name)s invites you to play %(game)s") % names,
        text=_("%(name)s has a seat for you at a game of %(game)s. %(tagline)s") % names,
        action=_("See the table"),
        path=reverse("invitation", args=[game.invitation]),
        skips_digest=True,
    )


def forget_invitations_to(user: User) -> None:
    Invitation.objects.filter(address__in=addresses_of(user)).delete()


def forget_old_invitations() -> None:
    Invitation.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()
