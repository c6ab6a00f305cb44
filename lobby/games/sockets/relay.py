"""Carries pushes between processes through Redis, and outlives it."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from threading import Event, Thread

import redis
import redis.asyncio

logger = logging.getLogger(__name__)

TIMEOUT, RETRY_AFTER, PING_EVERY = 5, 0.5, 5
MOST_WAITING = 2000
FAILURES = (redis.RedisError, OSError)


class Publisher:
    """Sends from a thread of its own, so that no move waits for Redis."""

    def __init__(self, url: str) -> None:
        self.client = redis.Redis.from_url(
            url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT
        )
        self.waiting: deque[tuple[str, bytes]] = deque(maxlen=MOST_WAITING)
        self.has_work = Event()
        Thread(target=self.run, name="publisher", daemon=True).start()

    def publish(self, topic: str, payload: bytes) -> None:
        self.waiting.append((topic, payload))
        self.has_work.set()

    def run(self) -> None:
        while self.has_work.wait():
            self.has_work.clear()
            if batch := [self.waiting.popleft() for _ in range(len(self.waiting))]:
                self.send(batch)

    def send(self, batch: list[tuple[str, bytes]]) -> None:
        """Sending twice is harmless: a page ignores a board that is older than its own."""
        warned = False
        while True:
            pipeline = self.client.pipeline(transaction=False)
            for topic, payload in batch:
                pipeline.publish(topic, payload)
            try:
                pipeline.execute()
                return
            except FAILURES as error:
                if not warned:
                    logger.warning("Pushes to other processes are waiting for Redis: %s", error)
                warned = True
                time.sleep(RETRY_AFTER)


class Subscriber:
    """Hears the topics that are wanted. After each gap in its hearing, it calls `missed`."""

    def __init__(
        self,
        url: str,
        own_topic: str,
        wanted: Callable[[], Iterable[str]],
        heard: Callable[[bytes], Awaitable[None]],
        missed: Callable[[], None],
    ) -> None:
        self.url, self.own_topic = url, own_topic
        self.wanted, self.heard, self.missed = wanted, heard, missed
        self.pubsub: redis.asyncio.client.PubSub | None = None
        self.first_try = asyncio.Event()
        self.task = asyncio.get_running_loop().create_task(self.run())

    async def follow(self, topic: str, is_wanted: bool) -> None:
        await self.first_try.wait()
        if pubsub := self.pubsub:
            with suppress(*FAILURES):  # `listen` fails too, and begins again with what is wanted
                await (pubsub.subscribe if is_wanted else pubsub.unsubscribe)(topic)

    async def run(self) -> None:
        while True:
            client = redis.asyncio.Redis.from_url(
                self.url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT
            )
            try:
                async with client, client.pubsub() as pubsub:
                    await self.listen(pubsub)
            except Exception as error:
                if self.pubsub or not self.first_try.is_set():
                    logger.warning("Pushes from other processes are waiting for Redis: %s", error)
            self.pubsub = None
            self.first_try.set()
            await asyncio.sleep(RETRY_AFTER)

    async def listen(self, pubsub: redis.asyncio.client.PubSub) -> None:
        await pubsub.connect()  # type: ignore[no-untyped-call]
        self.pubsub = pubsub
        await pubsub.subscribe(*self.wanted(), self.own_topic)
        heard_at, pinged = time.monotonic(), False
        while True:
            message = await pubsub.get_message(timeout=1)
            if message:
                heard_at, pinged = time.monotonic(), False
                await self.handle(message["type"], message["channel"], message["data"])
            elif time.monotonic() - heard_at > PING_EVERY + TIMEOUT:
                raise redis.TimeoutError("It has fallen silent.")
            elif time.monotonic() - heard_at > PING_EVERY and not pinged:
                pinged = True
                await pubsub.ping()

    async def handle(self, kind: str, topic: bytes | None, data: bytes) -> None:
        if kind == "message":
            await self.heard(data)
        # Redis confirms this on every connection, even one that its client reopened unasked.
        elif kind == "subscribe" and topic == self.own_topic.encode():
            if self.first_try.is_set():
                self.missed()
            self.first_try.set()
