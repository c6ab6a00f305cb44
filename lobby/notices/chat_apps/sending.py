"""The two transports, and what each answer from a chat app means for the outbox."""

from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.languages import in_language
from accounts.languages.dates import written
from accounts.models import User

from ..kinds import Deferred, Item, Refused, Throttled, Unwanted
from ..models import Notice, Webhook
from ..queue import notice_for, queue
from ..transports import Transport
from .calling import Answer, NotAllowed, call, parameters_in
from .services import SERVICES, Service, defuse

#: Between two messages to one place. Telegram allows a group 20 a minute, and the others more.
GAP = timedelta(seconds=3)
#: After "too many requests" with no time named, as from ntfy.
USUAL_PAUSE = timedelta(minutes=1)
FAILURES = {
    "unreachable": _("%(service)s could not be reached. We keep trying."),
    "refused": _(
        "%(service)s has refused the message. The connection may have been deleted there."
    ),
    "redirect": _("%(service)s answered with a redirect, which this site does not follow."),
    "not_allowed": _("This site’s admin no longer allows that address."),
}
TEST, STOPPED = "webhook_test", "webhook_stopped"


def working(webhooks: QuerySet[Webhook]) -> QuerySet[Webhook]:
    return webhooks.filter(stopped=False, owner__is_active=True).exclude(address="")


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def link_of(item: Item) -> str:
    return f"{settings.SITE_URL}{item.chat_path or item.path}"


def paragraphs(service: Service, webhook: Webhook, items: Sequence[Item]) -> Iterator[str]:
    """A heading, the news and a link for each table. The first is cut to fit, if it must be."""
    for thread in dict.fromkeys(item.thread for item in items):
        told = [item for item in items if item.thread == thread]
        lines = [told[0].subject, *(item.text for item in told)]
        if due := told[0].due_at:
            with in_language(told[0].language or webhook.owner.language_code):
                when = written(due.astimezone(webhook.owner.zone), "short_deadline")
                lines.append(gettext("Deadline: %(when)s") % {"when": when})
        text, link = "\n".join(filter(None, lines)), link_of(told[0])
        while units(paragraph := f"{service.escape(defuse(text))}\n{link}") > service.longest:
            text = f"{text[: len(text) * 3 // 4]}…"
        yield paragraph


def message_for(webhook: Webhook, items: Sequence[Item]) -> str:
    """One message for all the items. If they do not fit, a link to My games stands for the rest."""
    service = SERVICES[webhook.service]
    shown, more = list(paragraphs(service, webhook, items)), list[str]()
    while len(shown) > 1 and units("\n\n".join(shown + more)) > service.longest:
        shown.pop()
        more = [f"{gettext('And more:')} {settings.SITE_URL}{reverse('home')}"]
    whole = "\n\n".join(shown + more)
    return whole if units(whole) <= service.longest else shown[0]


def send(webhook: Webhook, items: Sequence[Item]) -> None:
    if webhook.not_before > timezone.now():
        raise Throttled(webhook.not_before)
    service, text = SERVICES[webhook.service], message_for(webhook, items)
    try:
        answer = call(*service.post(webhook.address, text, link_of(items[0])))
    except NotAllowed:
        raise stop(webhook, "not_allowed") from None
    follow(webhook, answer)


def follow(webhook: Webhook, answer: Answer) -> None:
    """Note how the service answered, and raise what the outbox should do about it."""
    now, status = timezone.now(), answer.status
    is_throttled = status == HTTPStatus.TOO_MANY_REQUESTS
    pause = timedelta(seconds=answer.pause) or (USUAL_PAUSE if is_throttled else GAP)
    same_place = Webhook.objects.filter(service=webhook.service, address=webhook.address)
    same_place.update(not_before=now + max(pause, GAP))
    this = Webhook.objects.filter(pk=webhook.pk)
    if isinstance(moved_to := parameters_in(answer.json).get("migrate_to_chat_id"), int):
        same_place.update(address=str(moved_to))  # Telegram has made the group a supergroup
        raise Throttled(now + GAP)
    if is_throttled:
        raise Throttled(now + max(pause, GAP))
    if 200 <= status < 300:
        this.update(delivered_at=now, failure="", stopped=False)
    elif 300 <= status < 500 and status != HTTPStatus.REQUEST_TIMEOUT:
        raise stop(webhook, "redirect" if status < 400 else "refused", status)
    else:
        this.update(failure="unreachable")
        raise Deferred(f"{webhook.service} answered {status or 'nothing'}.")


def stop(webhook: Webhook, failure: str, status: int = 0) -> Refused:
    """Send no more to a webhook, and tell its owner by whatever other way they have."""
    now, this = timezone.now(), Webhook.objects.filter(pk=webhook.pk)
    if this.filter(stopped=False).update(stopped=True) and webhook.delivered_at:
        queue(
            [notice_for(webhook.owner_id, STOPPED, f"{webhook.pk}:{now}", now, webhook=webhook.pk)]
        )
    this.update(failure=failure)
    return Refused(f"{webhook.service}: {failure} ({status}).")


def failure_in_words(webhook: Webhook) -> str:
    words = FAILURES.get(webhook.failure)
    return str(words) % {"service": SERVICES[webhook.service].name} if words else ""


def send_to_webhook(notice: Notice, items: Sequence[Item]) -> None:
    webhook = notice.webhook
    is_test = any(item.skips_night for item in items)
    if not (webhook and webhook.address and webhook.owner.is_active):
        raise Unwanted("It is not connected.")
    if webhook.stopped and not is_test:
        raise Unwanted("It has been stopped.")
    send(webhook, items)


def personal() -> QuerySet[Webhook]:
    return working(Webhook.objects.filter(purpose=Webhook.Purpose.PLAYER))


def send_to_player(notice: Notice, items: Sequence[Item]) -> None:
    if not (webhook := personal().filter(owner=notice.recipient_id or 0).first()):
        raise Unwanted("No chat app is connected.")
    send(webhook, items)


def subscribers(user_ids: Collection[int]) -> set[int]:
    return set(personal().filter(owner__in=user_ids).values_list("owner", flat=True))


def reaches(user: User) -> bool:
    own = (w for w in user.webhooks.all() if w.purpose == Webhook.Purpose.PLAYER)
    return any(webhook.address and not webhook.stopped for webhook in own)


TO_PLAYER = Transport(
    channel="chat_app",
    label=_("A player’s chat app"),
    job="deliver_to_chat_apps",
    send_items=send_to_player,
    subscribers=subscribers,
    reaches=reaches,
)
TO_WEBHOOK = Transport(
    channel="webhook",
    label=_("A group’s chat app"),
    job="deliver_to_webhooks",
    send_items=send_to_webhook,
    reaches=lambda user: False,
)
