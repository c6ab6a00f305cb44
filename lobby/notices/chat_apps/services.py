"""What each chat app takes: its address, its message, and its limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

#: The address to post to, and the JSON.
Post = tuple[str, dict[str, Any]]
#: The start of a mention, a command, an emoji's code or a link, which the app would act on.
LIVE_TEXT = re.compile(r"([@#/:.])(?=\S)")
WORD_JOINER = "\u2060"
DISCORD_MARKUP = re.compile(r"[\\*_~`|>#<\[\]-]")


def defuse(text: str) -> str:
    """Make text that holds players' names inert: it looks the same, and pings or links nothing."""
    return LIVE_TEXT.sub(rf"\1{WORD_JOINER}", text)


@dataclass(frozen=True, kw_only=True)
class Service:
    name: str
    #: What an address's path looks like. None if the site finds the address itself.
    path: str | None
    #: In UTF-16 units, which no service counts more of. It is under the service's own limit.
    longest: int
    escape: Callable[[str], str] = str
    #: Given the webhook's address, the escaped text, and the first link in it.
    post: Callable[[str, str, str], Post]


def to_discord(address: str, text: str, link: str) -> Post:
    # With `wait`, Discord answers only once it has saved the message.
    url = f"{address}{'&' if '?' in address else '?'}wait=true"
    return url, {"content": text, "allowed_mentions": {"parse": []}}


def to_slack(address: str, text: str, link: str) -> Post:
    return address, {"text": text, "mrkdwn": False, "link_names": False}


def to_telegram(chat: str, text: str, link: str) -> Post:
    return telegram_method("sendMessage"), {"chat_id": chat, "text": text}


def telegram_method(name: str) -> str:
    return f"{settings.TELEGRAM_API}/bot{settings.TELEGRAM_BOT_TOKEN}/{name}"


def to_ntfy(address: str, text: str, link: str) -> Post:
    parts = urlsplit(address)
    return f"https://{parts.netloc}/", {"topic": parts.path[1:], "message": text, "click": link}


SERVICES = {
    "discord": Service(
        name="Discord",
        path=r"/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?",
        longest=2000,
        escape=lambda text: DISCORD_MARKUP.sub(r"\\\g<0>", text),
        post=to_discord,
    ),
    "slack": Service(
        name="Slack",
        path=r"/services/\w+/\w+/\w+",
        longest=4000,
        escape=lambda text: escape(text, quote=False),
        post=to_slack,
    ),
    "telegram": Service(name="Telegram", path=None, longest=4096, post=to_telegram),
    # Its limit is 4,096 bytes, and a unit takes up to three.
    "ntfy": Service(name="ntfy", path=r"/[\w-]{1,64}", longest=1300, post=to_ntfy),
}
