"""How pushes reach sockets: in one process, and in several."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

Message = dict[str, Any]

TEN_YEARS = 10 * 365 * 24 * 3600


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
