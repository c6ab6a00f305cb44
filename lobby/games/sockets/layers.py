"""How pushes reach sockets: in one process, and in several."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer
from msgspec import msgpack

from .relay import Publisher, Subscriber

Message = dict[str, Any]

TEN_YEARS = 10 * 365 * 24 * 3600
RECHECKS_A_SECOND = 100  # each reads the database and draws a board


class MemoryLayer(InMemoryChannelLayer):
    def __init__(self) -> None:
        # By default a socket falls out of its groups after a day.
        super().__init__(group_expiry=TEN_YEARS)
        self.cleaned_at = 0.0
        #: A consumer that enters its channel here is handed boards at once. Waking it through its
        #: queue takes four turns of the event loop, which for six seats is a tenth of a move.
        self.board_takers: dict[str, Callable[[Message], Awaitable[None]]] = {}
        # Those with nothing left to handle: no board may overtake word that a link has ended.
        self.caught_up: set[str] = set()
        self.loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        self.post({group: message})

    def post(self, messages: Mapping[str, Message]) -> None:
        """Send each group its message, from any thread and without waiting."""
        if self.loop and any(group in self.groups for group in messages):
            asyncio.run_coroutine_threadsafe(self.deliver(messages), self.loop)

    async def deliver(self, messages: Mapping[str, Message]) -> None:
        for group, message in messages.items():
            for channel in list(self.groups.get(group, ())):
                take = self.board_takers.get(channel)
                if take and message["type"] == "board" and channel in self.caught_up:
                    with suppress(Exception):  # a socket that is closing must not fail the others
                        await take(message)
                else:
                    self.caught_up.discard(channel)
                    with suppress(ChannelFull):
                        await self.send(channel, message)

    async def receive(self, channel: str) -> Message:
        if channel not in self.channels:  # which holds only the queues that are in use
            self.caught_up.add(channel)
        try:
            return await super().receive(channel)
        finally:
            self.caught_up.discard(channel)

    def _clean_expired(self) -> None:
        # The base class scans every channel on each send and receive.
        if time.monotonic() - self.cleaned_at > 1:
            self.cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


class RedisLayer(MemoryLayer):
    """Groups are kept in memory, and what is sent to one is relayed to the other processes.

    So Redis holds nothing that it could lose. While it is down, sockets still open and hear of
    moves made in their own process. When it is back, each is told to look at its table again.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.name = url, uuid4().hex
        # Redis shares topics among all its numbered databases, and so among sites.
        self.prefix = f"storytable:{urlsplit(url).path.strip('/') or 0}:"
        self.publisher = Publisher(url)
        self.subscriber: Subscriber | None = None
        self.rechecking: asyncio.Task[None] | None = None

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        await self.follow(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        await self.follow(group)

    def post(self, messages: Mapping[str, Message]) -> None:
        super().post(messages)
        for group, message in messages.items():
            self.publisher.publish(self.prefix + group, msgpack.encode([self.name, group, message]))

    async def follow(self, group: str) -> None:
        self.subscriber = self.subscriber or Subscriber(
            self.url, self.prefix + self.name, self.topics, self.heard, self.missed
        )
        await self.subscriber.follow(self.prefix + group, is_wanted=group in self.groups)

    def topics(self) -> list[str]:
        return [self.prefix + group for group in self.groups]

    async def heard(self, payload: bytes) -> None:
        sender, group, message = msgpack.decode(payload)
        if sender != self.name:
            await self.deliver({group: message})

    def missed(self) -> None:
        if self.rechecking:
            self.rechecking.cancel()
        self.rechecking = asyncio.get_running_loop().create_task(self.recheck_all())

    async def recheck_all(self) -> None:
        for group in list(self.groups):
            await self.deliver({group: {"type": "recheck"}})
            await asyncio.sleep(1 / RECHECKS_A_SECOND)
