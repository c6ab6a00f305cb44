"""How often things may be done. A class of 35 behind one router stays well inside all of these."""

from __future__ import annotations

import hashlib
import time
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MINUTE, HOUR = 60, 3600


class TooMany(ValidationError):
    pass


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int
    refusal: StrOrPromise

    def key(self, who: object) -> str:
        digest = hashlib.sha256(str(who).encode()).hexdigest()[:24]
        return f"limit:{self.name}:{digest}:{int(time.time() // self.seconds)}"

    def check(self, who: object) -> None:
        if cache.get(self.key(who), 0) >= self.most:
            raise TooMany(self.refusal)

    def spend(self, who: object) -> None:
        key = self.key(who)
        if not cache.add(key, 1, self.seconds) and cache.incr(key) > self.most:
            raise TooMany(self.refusal)


def address_of(request: HttpRequest) -> str:
    """The address that a request is counted under. For IPv6 that is its whole /64."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


GUESTS = Limit(
    "guests", 200, HOUR, _("Too many guests have come from this network. Please try in an hour.")
)
# A school is one network, and may have several events in an hour.
EVENT_GUESTS = Limit("event-guests", 1000, HOUR, GUESTS.refusal)
WRONG_CODES = Limit(
    "codes", 100, 10 * MINUTE, _("Too many wrong codes. Use the link, or try in ten minutes.")
)
TABLES = Limit("tables", 30, HOUR, _("You can set up 30 tables an hour. Please try again later."))
CHAT = Limit("chat", 30, MINUTE, _("You can send 30 messages a minute. Please wait a moment."))
RECORDINGS = Limit("recordings", 60, HOUR, _("You can make 60 recordings an hour."))
ADDRESS_MAILS = Limit("address", 3, HOUR, _("We have mailed this address already. Look there."))
NEW_ADDRESSES = Limit("new-address", 10, HOUR, _("You can ask for 10 such mails an hour."))
REPORTS = Limit("reports", 20, HOUR, _("You can make 20 reports an hour."))
IMPORTS = Limit("imports", 200, HOUR, _("That is too many uploads in an hour. Please try later."))
CONTRIBUTORS = Limit(
    "contributors", 200, HOUR, _("Too many people have come from this network. Try in an hour.")
)
WEBHOOKS = Limit("webhooks", 20, HOUR, _("You can connect or test a chat app 20 times an hour."))
CLAIMS = Limit("claims", 60, HOUR, _("Too many have asked from this network. Try in an hour."))
