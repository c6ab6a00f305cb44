"""Sends what is due: at least once, rarely twice, never stale."""

import logging
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.languages import in_language
from accounts.models import MailMode

from .kinds import KINDS, Deferred, Item, NotYet, Refused, Throttled, Unwanted
from .models import Notice
from .queue import LETTER, SPENT_KEY
from .transports import TRANSPORTS, Transport, mail

logger = logging.getLogger(__name__)

# A claim lapses, so that what a killed worker held is sent by another.
CLAIM_LASTS = timedelta(minutes=2)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=10), timedelta(minutes=15)
MOST_ATTEMPTS = 300  # about three days
KEPT_FOR = timedelta(days=30)
NEVER = datetime.max.replace(tzinfo=UTC)

LETTERS = Q(kind=LETTER)
EVERYTHING = Q()


def sent_by(transport: Transport) -> Q:
    return Q(channel=transport.channel)


def pending() -> QuerySet[Notice]:
    return Notice.objects.filter(status=Notice.Status.PENDING)


def deliver(which: Q = EVERYTHING) -> None:
    while deliver_one(which):
        pass


def deliver_one(which: Q = EVERYTHING) -> bool:
    """Deal with one due notice, and those that can share its mail. False if none is due."""
    now = timezone.now()
    due = pending().filter(which, send_after__lte=now)
    if not due.exists():  # the usual case, since each job asks every second
        return False
    # Someone is looking at the screen and waiting for a letter. Sign-in codes expire soonest.
    letters = due.filter(LETTERS).order_by("data__expires", "pk")
    first = letters.first() or due.order_by("send_after").first()
    if first is None:
        return False
    if notices := claim(first, now):
        try:
            send(notices, now)
        except Unwanted as why:
            finish(notices, Notice.Status.DROPPED, str(why))
        except Throttled as pause:
            still_held(notices).update(claim=None, send_after=pause.until)
        except Refused as why:
            finish(notices, Notice.Status.FAILED, str(why))
        except Exception as error:
            retry(notices, error)
    return True


def claim(first: Notice, now: datetime) -> list[Notice]:
    if first.webhook_id:
        batch = pending().filter(webhook=first.webhook_id)
    elif first.recipient_id is None:
        batch = pending().filter(pk=first.pk)
    else:
        batch = pending().filter(recipient=first.recipient_id, channel=first.channel)
    soon = now + timedelta(seconds=settings.TURN_MAIL_GRACE)
    free = Q(send_after__lte=now) | Q(send_after__lte=soon, claim=None)
    token = uuid4()
    batch.filter(free).update(claim=token, send_after=now + CLAIM_LASTS)
    return list(
        batch.filter(claim=token).select_related("recipient", "webhook__owner").order_by("pk")
    )


def send(notices: Sequence[Notice], now: datetime) -> None:
    first = notices[0]
    if first.kind == LETTER:
        mail.send_letter(first)
        return finish(notices, Notice.Status.SENT)

    told = {notice: item for notice in notices if (item := item_to_tell(notice, now))}
    if all(notice.ready_at > now for notice in told):  # they came early, to share a mail
        for notice in told:
            put_back(notice, notice.ready_at)
        return None
    by_topic = {item.topic: item for item in reversed(told.values())}
    items = sorted(by_topic.values(), key=lambda item: (item.due_at or NEVER, not item.standing))
    with in_language(items[0].language or first.language_code):
        TRANSPORTS[first.channel].send_items(first, items)

    for notice, item in told.items():
        if item.standing and is_for_digest(notice):
            still_held([notice]).update(attempts=0, reason="", tried_at=now)
            notice.ready_at = now
            put_back(notice, sending_time(notice, now))
    return finish(notices, Notice.Status.SENT)


def item_to_tell(notice: Notice, now: datetime) -> Item | None:
    """What a notice has to say now. One with nothing to say is dropped, or put back for later."""
    try:
        zone = notice.reader.zone if notice.reader else None
        with timezone.override(zone), in_language(notice.language_code):
            item = KINDS[notice.kind](notice)
    except Exception as error:  # one broken table must not silence its players' others
        retry([notice], error)
        return None
    if item is None:
        finish([notice], Notice.Status.DROPPED, "No longer true.")
    elif isinstance(item, NotYet):
        notice.ready_at = item.until
        put_back(notice, item.until)
    elif not item.skips_night and (when := sending_time(notice, now, item.skips_digest)) > now:
        put_back(notice, when)
    else:
        return item
    return None


def is_for_digest(notice: Notice) -> bool:
    user = notice.recipient
    return bool(
        user and user.mail_mode == MailMode.DIGEST and notice.channel == notice.Channel.MAIL
    )


def sending_time(notice: Notice, now: datetime, skips_digest: bool = False) -> datetime:
    if (user := notice.reader) is None:
        return now
    if is_for_digest(notice) and not skips_digest:
        now = max(now, user.nights.next_daily(notice.ready_at, user.digest_time))
    return user.nights.first_waking(now)


def still_held(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices], claim=notices[0].claim)


def put_back(notice: Notice, until: datetime) -> None:
    still_held([notice]).update(claim=None, send_after=until, ready_at=notice.ready_at)


def finish(notices: Sequence[Notice], status: Notice.Status, reason: str = "") -> None:
    if status != Notice.Status.FAILED:  # a letter may hold a code or link that signs someone in
        still_held(notices).filter(kind=LETTER).update(data={})
    if status != Notice.Status.DROPPED:
        still_held(notices).update(
            claim=None, status=status, reason=reason, tried_at=timezone.now()
        )
        return
    # What was never told gives up its key, so that it can be queued again if it comes true again.
    dropped = {"claim": None, "status": status, "key": SPENT_KEY}
    with_error = Concat(Value(f"{reason} Before that: "), "reason", output_field=TextField())
    if any(notice.attempts for notice in notices):
        still_held(notices).filter(attempts__gt=0).update(**dropped, reason=with_error)
    still_held(notices).update(**dropped, reason=reason)


def retry(notices: Sequence[Notice], error: Exception) -> None:
    logger.warning("Notice %s was not sent: %s", notices[0].pk, type(error).__name__)
    reason = str(error) if isinstance(error, Deferred) else f"{type(error).__name__}: {error}"
    attempts = max(notice.attempts for notice in notices)
    if attempts >= MOST_ATTEMPTS:
        finish(notices, Notice.Status.FAILED, reason)
        return
    delay = min(FIRST_RETRY * 2 ** min(attempts, 10), LONGEST_RETRY)
    now = timezone.now()
    still_held(notices).update(
        claim=None, attempts=F("attempts") + 1, reason=reason, tried_at=now, send_after=now + delay
    )


def forget_old_notices() -> None:
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    old.exclude(status=Notice.Status.PENDING).delete()
