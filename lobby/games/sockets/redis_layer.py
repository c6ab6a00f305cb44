"""The channel layer of a site with several processes."""

import asyncio
from collections.abc import Mapping
from urllib.parse import urlsplit
from uuid import uuid4

from msgspec import msgpack

from .layers import MemoryLayer, Message
from .relay import Publisher, Subscriber

RECHECKS_A_SECOND = 100  # each reads the database and draws a board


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
