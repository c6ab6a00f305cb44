"""The channel layer of a site with one process. `redis_layer` extends it to several."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer, get_channel_layer

Message = dict[str, Any]

TEN_YEARS = 10 * 365 * 24 * 3600


class MemoryLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, made safe to send to from the threads that play moves."""

    def __init__(self) -> None:
        # By default a socket falls out of its groups after a day.
        super().__init__(group_expiry=TEN_YEARS)
        self.cleaned_at = 0.0
        #: A consumer that enters its channel here is handed boards directly. Its queue would copy
        #: each one and take four turns of the event loop, and hold a mover's board behind the move.
        self.board_takers: dict[str, Callable[[Message], None]] = {}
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
                if message["type"] == "board" and channel in self.board_takers:
                    self.board_takers[channel](message)
                else:
                    with suppress(ChannelFull):  # the page's heartbeat makes up for it
                        await self.send(channel, message)

    def _clean_expired(self) -> None:
        # The base class scans every channel on each send and receive.
        if time.monotonic() - self.cleaned_at > 1:
            self.cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


def channel_layer() -> MemoryLayer:
    """The site's channel layer, with its type."""
    layer = get_channel_layer()
    assert isinstance(layer, MemoryLayer)
    return layer
