"""The one place where the site calls a chat app. No error that leaves it holds the address."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.conf import settings

from accounts.http.connections import release_connection

from ..transports.push import is_on_hosts

CHUNK, MOST_CHUNKS = 16_384, 200


class NotAllowed(Exception):
    """The address is not HTTPS at one of `WEBHOOK_HOSTS`."""


@dataclass(frozen=True)
class Answer:
    #: 0 if the service could not be reached.
    status: int
    json: dict[str, Any]
    #: The seconds for which the service asks to be left alone.
    pause: float = 0


def is_allowed(url: str) -> bool:
    return is_on_hosts(url, settings.WEBHOOK_HOSTS)


def call(url: str, payload: dict[str, Any]) -> Answer:
    import requests  # late, since it takes a while to load and most processes never call

    if not is_allowed(url):
        raise NotAllowed
    release_connection()
    try:
        with requests.post(
            url, json=payload, timeout=10, allow_redirects=False, stream=True
        ) as got:
            content = b"".join(islice(got.iter_content(CHUNK), MOST_CHUNKS))
    except requests.RequestException:
        return Answer(0, {})
    said: dict[str, Any] = {}
    with suppress(ValueError, TypeError):  # Slack answers in plain text
        said = dict(json.loads(content))
    is_spent = got.headers.get("X-RateLimit-Remaining") == "0"
    asked = [
        got.headers.get("Retry-After"),
        said.get("retry_after"),  # Discord
        is_spent and got.headers.get("X-RateLimit-Reset-After"),  # Discord, beforehand
        parameters_in(said).get("retry_after"),
    ]
    return Answer(got.status_code, said, max(map(seconds, asked)))


def parameters_in(said: dict[str, Any]) -> dict[str, Any]:
    """What Telegram adds to a refusal."""
    return found if isinstance(found := said.get("parameters"), dict) else {}


def seconds(value: Any) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(number := float(value)):
            return min(max(number, 0), 24 * 3600)
    return 0
