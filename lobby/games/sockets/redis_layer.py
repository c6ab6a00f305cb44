"""The channel layer of a site with several processes, on `channels_redis`'s pub/sub layer."""

import asyncio
import logging
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from threading import Event, Thread
from uuid import uuid4

from channels_redis.pubsub import RedisPubSubChannelLayer
from msgspec import msgpack
from redis import RedisError
from redis.asyncio.connection import AbstractConnection, parse_url

from .layers import MemoryLayer, Message

logger = logging.getLogger(__name__)

RECHECKS_A_SECOND = 100  # each reads the database and renders a board
MOST_QUEUED, MOST_IN_A_BATCH = 300, 20  # calls of `post`
TIMEOUT, RETRY_AFTER, PING_EVERY = 5.0, 0.5, 1.0  # seconds
OUTAGE_ERRORS = (RedisError, OSError)


class RedisLayer(MemoryLayer):
    """A `MemoryLayer` that also sends each message to the site's other processes.

    The library's layer raises while Redis is down, so sockets do not use it directly. They join
    groups in memory, and get their own process's messages whatever becomes of Redis. When it is
    back, each socket is told to read its table again.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url, self.name = url, uuid4().hex
        # Redis shares pub/sub among its numbered databases, and so among sites.
        self.prefix = f"storytable:{parse_url(url).get('db', 0)}:"
        # All processes share one Redis group. With one for each player, every board would cost a
        # round trip, since the library has no pipeline.
        self.topic = f"{self.prefix}broadcasts"
        self.outgoing: deque[bytes] = deque(maxlen=MOST_QUEUED)
        self.has_outgoing = Event()
        self.listening: asyncio.Task[None] | None = None
        self.rechecking: asyncio.Task[None] | None = None
        self.has_reconnected = self.has_warned = False
        # A thread, so that no move waits for Redis, and a worker needs no event loop.
        Thread(target=self._keep_publishing, name="publisher", daemon=True).start()

    def post(self, messages: Mapping[str, Message]) -> None:
        """Send each group its message, in this process first. Any thread may call this."""
        super().post(messages)
        self.outgoing.append(msgpack.encode(dict(messages)))
        self.has_outgoing.set()

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        await self.follow(group)

    async def follow(self, group: str) -> None:
        """Receive what other processes send to a group. One subscription serves them all."""
        self.listening = self.listening or asyncio.create_task(self._keep_listening())

    def topics(self) -> list[str]:
        """The Redis groups that this process listens to."""
        return [self.topic]

    async def heard(self, payload: bytes) -> None:
        """Hand what another process posted to this one's sockets."""
        await self.deliver(msgpack.decode(payload))

    def missed(self) -> None:
        """Start `recheck_all` afresh, because messages from other processes may have been lost."""
        if self.rechecking:
            self.rechecking.cancel()
        self.rechecking = asyncio.create_task(self.recheck_all())

    async def recheck_all(self) -> None:
        """Have every socket read its table again, slowly enough that moves go on meanwhile."""
        for group in list(self.groups):
            await self.deliver({group: {"type": "recheck"}})
            await asyncio.sleep(1 / RECHECKS_A_SECOND)

    def _new_pubsub(self, **options: object) -> RedisPubSubChannelLayer:
        timeouts = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
        return RedisPubSubChannelLayer(hosts=[{"address": self.url, **timeouts, **options}])

    def _keep_publishing(self) -> None:
        pubsub = self._new_pubsub()
        with asyncio.Runner() as runner:
            while self.has_outgoing.wait():
                self.has_outgoing.clear()
                while count := min(len(self.outgoing), MOST_IN_A_BATCH):
                    payloads = [self.outgoing.popleft() for _ in range(count)]
                    runner.run(self._publish(pubsub, payloads))

    async def _publish(self, pubsub: RedisPubSubChannelLayer, payloads: list[bytes]) -> None:
        """Try until Redis takes them. A repeat is harmless: a page ignores an older board."""
        while True:
            try:
                await pubsub.group_send(self.topic, {"sender": self.name, "payloads": payloads})
            except Exception as error:
                await self._pause_after(error)
            else:
                self.has_warned = False
                return

    async def _keep_listening(self) -> None:
        pubsub = self._new_pubsub(redis_connect_func=self._on_connect)
        while True:
            try:
                channel = await pubsub.new_channel()
                for topic in self.topics():
                    await pubsub.group_add(topic, channel)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._ping(pubsub, channel))
                    tasks.create_task(self._receive(pubsub, channel))
            except* Exception as errors:
                with suppress(*OUTAGE_ERRORS):  # closes its connections, and deletes nothing
                    await asyncio.wait_for(pubsub.flush(), TIMEOUT)
                await self._pause_after(errors.exceptions[0])

    async def _ping(self, pubsub: RedisPubSubChannelLayer, channel: str) -> None:
        """Write to our own channel, so that silence means a dead subscription."""
        while True:
            await pubsub.send(channel, {"sender": self.name})
            await asyncio.sleep(PING_EVERY)

    async def _receive(self, pubsub: RedisPubSubChannelLayer, channel: str) -> None:
        while True:
            async with asyncio.timeout(PING_EVERY + 2 * TIMEOUT):
                message = await pubsub.receive(channel)
            # Only a message proves that the subscription is back, and that the gap is over.
            if self.has_reconnected:
                self.has_reconnected = self.has_warned = False
                self.missed()
            if message["sender"] != self.name:
                for payload in message["payloads"]:
                    await self.heard(payload)

    async def _on_connect(self, connection: AbstractConnection) -> None:
        """Note each new connection: redis-py reopens one by itself, and the library is silent."""
        await connection.on_connect()
        self.has_reconnected = True

    async def _pause_after(self, error: Exception) -> None:
        if not self.has_warned:
            self.has_warned = True
            reason = str(error) or "It has fallen silent."
            logger.warning("Broadcasts between processes are waiting for Redis: %s", reason)
        await asyncio.sleep(RETRY_AFTER)


def _is_not_an_outage(record: logging.LogRecord) -> bool:
    """Drop the tracebacks that the library logs during an outage. `RedisLayer` warns once."""
    return not (record.exc_info and isinstance(record.exc_info[1], OUTAGE_ERRORS))


logging.getLogger("channels_redis.pubsub").addFilter(_is_not_an_outage)
