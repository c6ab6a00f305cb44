"""Queueing for a webhook, and the notices that are about webhooks themselves."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User

from ..kinds import Item
from ..models import Notice, Webhook
from .sending import STOPPED, TEST, TO_WEBHOOK, failure_in_words
from .services import SERVICES


def queue_for(webhooks: Iterable[Webhook], kind: str, key: str, at: datetime, **data: Any) -> None:
    fields = {"kind": kind, "key": key, "data": data, "ready_at": at, "send_after": at}
    notices = [Notice(webhook=each, channel=TO_WEBHOOK.channel, **fields) for each in webhooks]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def queue_test(webhook: Webhook) -> None:
    Webhook.objects.filter(pk=webhook.pk).update(failure="")
    if not webhook.notice_set.filter(kind=TEST, status=Notice.Status.PENDING).exists():
        queue_for([webhook], TEST, str(now := timezone.now()), now)


def test(notice: Notice) -> Item:
    return Item(
        topic=TEST,
        thread=TEST,
        heading="Storytable",
        subject=_("A test from Storytable"),
        text=_("It works. News of the game will come here, but never a story or a card."),
        action="",
        path=reverse("home"),
        skips_night=True,
    )


def stopped(notice: Notice) -> Item | None:
    if not (webhook := Webhook.objects.filter(pk=notice.data["webhook"], stopped=True).first()):
        return None
    subject = _("Messages to %(service)s have stopped") % {
        "service": SERVICES[webhook.service].name
    }
    return Item(
        topic=f"{STOPPED}:{webhook.pk}",
        thread=STOPPED,
        heading=subject,
        subject=subject,
        text=failure_in_words(webhook),
        action=_("See your chat apps"),
        path=reverse("chat_apps"),
    )


KINDS = {TEST: test, STOPPED: stopped}


def export(user: User) -> dict[str, Any]:
    """Without the addresses, which would let whoever sees the file post there."""
    return {
        "chat_apps": list(user.webhooks.order_by("pk").values("service", "purpose", "created_at"))
    }


def merge_guest(guest: User, account: User) -> None:
    if account.webhooks.filter(purpose=Webhook.Purpose.PLAYER).exists():
        guest.webhooks.filter(purpose=Webhook.Purpose.PLAYER).delete()
    guest.webhooks.update(owner=account)
