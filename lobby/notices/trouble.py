"""What the admin is told about mail and pushes that do not go."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Max, Q

from .models import Notice


@dataclass(frozen=True)
class Trouble:
    waiting: int  # have failed at least once, and will be tried again
    failed: int  # given up on, of the rows that the outbox still keeps
    last_error: str  # empty when nothing stands in the site's way
    last_error_at: datetime | None

    def __bool__(self) -> bool:
        return bool(self.waiting or self.failed or self.last_error)


def mail_trouble() -> Trouble:
    return trouble_with(Notice.Channel.MAIL)


def trouble_with(channel: str) -> Trouble:
    notices = Notice.objects.filter(channel=channel)
    retried, waiting = notices.filter(attempts__gt=0), Q(status=Notice.Status.PENDING)
    # A sign-in code that expired while it was retried is no longer waiting, but the fault stands.
    lost = Q(status=Notice.Status.DROPPED)
    if last_success := notices.filter(reason="").aggregate(at=Max("tried_at"))["at"]:
        lost &= Q(tried_at__gt=last_success)
    last = retried.filter(waiting | lost).order_by(F("tried_at").desc(nulls_last=True)).first()
    return Trouble(
        waiting=retried.filter(waiting).count(),
        failed=notices.filter(status=Notice.Status.FAILED).count(),
        last_error=last.reason if last else "",
        last_error_at=last.tried_at if last else None,
    )
