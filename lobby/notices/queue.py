"""Putting notices in the outbox. Call these inside the transaction that makes them true."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime, timedelta
from typing import Any

from django.core.mail import EmailMessage
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from accounts.models import User
from accounts.personal_data import addresses_of

from .models import Notice
from .transports import TRANSPORTS

# A mail that is already written, such as a sign-in code. Nothing holds it back.
LETTER = "letter"
# A row that takes this for its key lets a notice with its old key be queued again.
SPENT_KEY = Concat(Value("dropped "), Cast("pk", CharField()))


def notice_for(user_id: int, kind: str, key: str, at: datetime, **data: Any) -> Notice:
    return Notice(recipient_id=user_id, kind=kind, key=key, data=data, ready_at=at, send_after=at)


def queue(mails: Sequence[Notice]) -> None:
    """Queue each notice once as a mail, and once for each other transport that its user has."""
    if not mails:
        return
    user_ids = {mail.recipient_id for mail in mails if mail.recipient_id is not None}
    copies = []
    for transport in TRANSPORTS.values():
        subscribers = transport.subscribers(user_ids)
        copies += [copy_for(transport.channel, m) for m in mails if m.recipient_id in subscribers]
    Notice.objects.bulk_create([*mails, *copies], ignore_conflicts=True)


def copy_for(channel: str, mail: Notice) -> Notice:
    duplicate = copy(mail)
    duplicate.channel = channel
    return duplicate


def allow_again(notices: Sequence[Notice], **which: object) -> None:
    """Let these be queued once more, where the row that they already have matches `which`."""
    for notice in notices:
        same = Notice.objects.filter(
            recipient=notice.recipient_id, kind=notice.kind, key=notice.key
        )
        same.filter(**which).update(key=SPENT_KEY)


def queue_mail(message: EmailMessage, lifetime: timedelta) -> None:
    data = {
        "subject": str(message.subject),
        "body": message.body,
        "html": next((html for html, _type in getattr(message, "alternatives", ())), ""),
        "expires": (timezone.now() + lifetime).timestamp(),
    }
    for address in message.to:
        Notice.objects.create(kind=LETTER, address=address, data=data)


def reschedule(user: User) -> None:
    """Have held-back notices looked at again, under the user's new hours."""
    now = timezone.now()
    waiting = Notice.objects.filter(recipient=user, status=Notice.Status.PENDING, claim=None)
    waiting.filter(ready_at__lte=now).update(send_after=now)


def forget(user: User) -> None:
    Notice.objects.filter(address__in=addresses_of(user)).delete()
