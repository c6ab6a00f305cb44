"""Sends a streamed response no faster than its client reads it.

Daphne takes every chunk at once and keeps what the socket cannot send yet, so a download to a slow
phone would end up whole in memory.
"""

import asyncio
from typing import Any

from daphne.server import Server


class Valve(asyncio.Event):
    """A Twisted push producer, which is set while the socket has room."""

    pauseProducing = asyncio.Event.clear
    resumeProducing = stopProducing = asyncio.Event.set


def is_closing(protocol: Any) -> bool:
    return protocol.state in (protocol.STATE_CLOSING, protocol.STATE_CLOSED)


class PacedServer(Server):  # type: ignore[misc]
    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send" and is_closing(protocol):
            return  # Daphne has yet to tell the consumer, and would raise
        if not message.get("more_body") or protocol.finished or protocol.channel is None:
            await super().handle_reply(protocol, message)
            return
        valve = Valve()
        valve.set()
        protocol.registerProducer(valve, True)
        try:
            await super().handle_reply(protocol, message)
            await valve.wait()  # Django cancels this if the client goes away
        finally:
            if protocol.channel is not None:
                protocol.unregisterProducer()
