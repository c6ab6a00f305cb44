"""Finds the Telegram chat that a player has opened the site's bot in.

A link hands the bot a code. The site asks Telegram for the bot's messages, only while a code is
waiting, so it needs no public address.
"""

import re
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts import hooks

from ..models import Webhook
from .calling import call, is_allowed
from .notices import queue_test
from .services import telegram_method

CODE_LASTS = timedelta(hours=1)
START = re.compile(r"/start(@\w+)? (?P<code>\w{1,32})")
OFFSET, PAUSED = "telegram-offset", "telegram-paused"


def is_offered() -> bool:
    has_bot = settings.TELEGRAM_BOT_TOKEN and settings.TELEGRAM_BOT_NAME
    return bool(has_bot) and is_allowed(telegram_method("getUpdates"))


def link_for(webhook: Webhook) -> str:
    parameter = "start" if webhook.purpose == Webhook.Purpose.PLAYER else "startgroup"
    return f"https://t.me/{settings.TELEGRAM_BOT_NAME}?{parameter}={webhook.pairing_code}"


def waiting() -> QuerySet[Webhook]:
    return Webhook.objects.filter(address="", created_at__gt=timezone.now() - CODE_LASTS)


def pair() -> None:
    """The recurring job."""
    if not (is_offered() and waiting().exists()) or cache.get(PAUSED):
        return
    asked = {"offset": cache.get(OFFSET, 0), "allowed_updates": ["message"]}
    answer = call(telegram_method("getUpdates"), asked)
    if answer.status != 200:
        waiting().update(failure="refused" if answer.status in (401, 404) else "unreachable")
        cache.set(PAUSED, True, answer.pause or 30)
    for update in answer.json.get("result", ()):
        take(update.get("message", {}))
        cache.set(OFFSET, update["update_id"] + 1, 24 * 3600)


def take(message: dict[str, Any]) -> None:
    if not (said := START.fullmatch(message.get("text", ""))):
        return
    webhook, chat = waiting().filter(pairing_code=said["code"]).first(), message["chat"]
    # A player's own turns are not for a group, into which they may have forwarded the link.
    if webhook and (webhook.purpose != Webhook.Purpose.PLAYER or chat["type"] == "private"):
        if webhook.purpose == Webhook.Purpose.PLAYER:
            webhook.owner.webhooks.filter(purpose=webhook.purpose).exclude(pk=webhook.pk).delete()
        Webhook.objects.filter(pk=webhook.pk).update(address=str(chat["id"]), pairing_code=None)
        queue_test(webhook)
        hooks.preferences_changed(webhook.owner)
