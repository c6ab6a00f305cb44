"""Web push. A browser chooses the address that we post to, so only known services are trusted."""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Collection, Sequence
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.http.connections import release_connection

from ..kinds import Deferred, Item, Refused, Unwanted
from ..models import Notice, PushSubscription
from . import Transport
from .mail import subject_of

# Stricter than any URL parser, so that no two of them can disagree about the host.
ENDPOINT = re.compile(r"https://(?P<host>[a-z0-9.-]+(:\d+)?)/[!-\[\]-~]*")
KEPT_BY_SERVICE_FOR = timedelta(hours=6)
LONGEST_BODY = 600  # a push holds about 4,000 bytes, and a character takes up to four
PUBLIC_NAME = re.compile(r"([a-z0-9-]+\.)+(?P<ending>[a-z][a-z0-9-]+)")
PRIVATE_ENDINGS = {
    "arpa", "corp", "example", "home", "internal", "invalid",
    "lan", "local", "localdomain", "localhost", "test",
}  # fmt: skip
NO_CONTACT = "storytable@example.com"


def is_known_service(endpoint: str) -> bool:
    return is_on_hosts(endpoint, settings.PUSH_HOSTS)


def is_on_hosts(url: str, hosts: Collection[str]) -> bool:
    """Whether an address is HTTPS at one of these hosts. A leading dot allows any under it."""
    host = match["host"] if (match := ENDPOINT.fullmatch(url)) else ""
    return any(host.endswith(each) if each[0] == "." else host == each for each in hosts if each)


def private_key() -> ec.EllipticCurvePrivateKey:
    # Derived, so that every process has the same key and there is no second secret to keep.
    secret = salted_hmac("web-push", "vapid", algorithm="sha256").digest()[:31]
    return ec.derive_private_key(int.from_bytes(secret) + 1, ec.SECP256R1())


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).rstrip(b"=").decode()


def contact() -> str:
    """The signature's subject. It needs a public domain: Apple refuses `localhost` or `.local`."""
    for address in (f"storytable@{settings.SITE_HOST}", parseaddr(settings.DEFAULT_FROM_EMAIL)[1]):
        name = PUBLIC_NAME.fullmatch(address.rpartition("@")[2].lower())
        if name and name["ending"] not in PRIVATE_ENDINGS:
            return f"mailto:{address}"
    return f"mailto:{NO_CONTACT}"


def topic_of(items: Sequence[Item]) -> str:
    """The push's topic, by which it replaces an older push that the service still holds.

    The service can read it, so it is a digest. Apple takes only base64 of up to 32 characters.
    """
    threads = " ".join(sorted({item.thread for item in items}))
    return salted_hmac("web-push-topic", threads, algorithm="sha256").hexdigest()[:32]


def send_items(notice: Notice, items: Sequence[Item]) -> None:
    alone = len({item.thread for item in items}) == 1
    lines = (item.text if alone else f"{item.heading}: {item.text}" for item in items)
    message = {
        "title": subject_of(items),
        "body": "\n".join(lines)[:LONGEST_BODY],
        "path": items[0].path if alone else "/",
        "tag": items[0].thread if alone else "several",
    }
    subscriptions = PushSubscription.objects.filter(user=notice.recipient, user__is_active=True)
    seconds = int(worth_keeping_for(notice, items).total_seconds())
    text, topic = json.dumps(message, ensure_ascii=False), topic_of(items)
    delivered, failures = False, []
    for subscription in subscriptions:
        try:
            delivered |= post(subscription, text, seconds, topic)
        except Exception as error:
            failures.append(error)
    # One device is enough: trying again for another would tell this one twice.
    if not delivered:
        failures.sort(key=lambda error: isinstance(error, Refused))  # one that may pass is retried
        raise failures[0] if failures else Unwanted("No device is subscribed.")


def worth_keeping_for(notice: Notice, items: Sequence[Item]) -> timedelta:
    """How long the service may hold a push. No phone is to ring at night, or after the deadline."""
    now = timezone.now()
    bedtime = notice.recipient and notice.recipient.nights.next_bedtime(now)
    ends = (now + KEPT_BY_SERVICE_FOR, bedtime, items[0].due_at)
    return max(timedelta(), min(end for end in ends if end) - now)


def post(subscription: PushSubscription, message: str, seconds: int, topic: str = "") -> bool:
    """Send one push. False if the subscription is gone."""
    # Imported late: they take a while to load, and most processes never push.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_known_service(subscription.endpoint):
        raise Refused("The push service is not in PUSH_HOSTS.")
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    release_connection()
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                message,
                vapid_private_key=Vapid(private_key()),
                vapid_claims={"sub": contact()},
                headers={"Topic": topic} if topic else {},
                ttl=seconds,
                timeout=10,
                requests_session=session,
            )
        except requests.TooManyRedirects as error:
            raise Refused("The push service answered with a redirect.") from error
        except WebPushException as error:
            status = error.response.status_code if error.response is not None else 0
            if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                subscription.delete()
                return False
            said = error.response.text[:200] if error.response is not None else error.message
            reason = f"The push service answered {status}. {said}".strip()
            if status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS:
                raise Refused(reason) from error
            raise Deferred(reason) from error
    return True


def subscribers(user_ids: Collection[int]) -> set[int]:
    return set(PushSubscription.objects.filter(user__in=user_ids).values_list("user", flat=True))


TRANSPORT = Transport(
    channel=Notice.Channel.PUSH,
    label=Notice.Channel.PUSH.label,
    job="deliver_pushes",
    send_items=send_items,
    subscribers=subscribers,
    reaches=lambda user: bool(user.push_subscriptions.all()),
)
