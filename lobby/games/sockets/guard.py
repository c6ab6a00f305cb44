"""Who may open a socket, and how much they may send."""

import time
from collections import Counter
from dataclasses import dataclass, field

from django.conf import settings
from django.http.request import split_domain_port, validate_host

MOST_SOCKETS = 30  # of one user or screen link, in one process
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 100
LARGEST_MESSAGE = 64 * 1024

open_sockets: Counter[int | str] = Counter()


def comes_from_this_site(headers: dict[bytes, bytes]) -> bool:
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    if origin == settings.SITE_URL:
        return True
    known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known_host and origin in (f"http://{host}", f"https://{host}")


@dataclass(slots=True)
class Allowance:
    """How many more messages a socket may send just now. It refills with time."""

    left: float = MESSAGES_AT_ONCE
    counted_at: float = field(default_factory=time.monotonic)

    def spend(self) -> bool:
        now = time.monotonic()
        self.left = (
            min(MESSAGES_AT_ONCE, self.left + (now - self.counted_at) * MESSAGES_A_SECOND) - 1
        )
        self.counted_at = now
        return self.left >= 0
