"""Open pages that reconnect, poll and beat as the first release's connection.js does.

It takes no notice of a busy site, so it is the hardest crowd that a restart can meet.
"""

import asyncio
import re
import time
from collections import Counter
from contextlib import suppress
from random import Random

from django.conf import settings
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

VERSION = re.compile(r'data-version="(\d+)"')
HEARTBEAT, PATIENCE, POLL_EVERY, POLL_TIMEOUT = 20, 6, 4, 20
FAILURES = (OSError, EOFError, WebSocketException)  # a timeout is an OSError


class Browser:
    """Makes requests on one connection, which it keeps while it can."""

    def __init__(self, port: int, session: str) -> None:
        self.port, self.cookie = port, f"{settings.SESSION_COOKIE_NAME}={session}"
        self.connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, *headers: str) -> int:
        """The answer's status once all of it has come, or 0 if it did not."""
        lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", f"Cookie: {self.cookie}"]
        try:
            async with asyncio.timeout(POLL_TIMEOUT):
                if self.connection is None or self.connection[0].at_eof():
                    self.close()
                    self.connection = await asyncio.open_connection("127.0.0.1", self.port)
                reader, writer = self.connection
                writer.write("\r\n".join([*lines, *headers, "", ""]).encode())
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
                return int(head.split()[1])
        except FAILURES:
            self.close()
            return 0

    def close(self) -> None:
        if self.connection:
            self.connection[1].close()
        self.connection = None


class OpenPage:
    def __init__(self, port: int, path: str, session: str, counts: Counter[str]) -> None:
        self.browser, self.path, self.counts = Browser(port, session), path, counts
        self.rng = Random(session)
        self.socket: ClientConnection | None = None
        self.heard = asyncio.Event()
        self.version = ""
        self.board_at: float | None = None  # when its present socket brought the first one

    async def stay_open(self) -> None:
        try:
            await asyncio.gather(self.keep_connecting(), self.keep_polling(), self.keep_beating())
        finally:
            self.browser.close()

    async def keep_connecting(self) -> None:
        host, tries = f"127.0.0.1:{self.browser.port}", 0
        while True:
            with suppress(*FAILURES):
                self.socket = await connect(
                    f"ws://{host}{self.path}socket/",
                    origin=Origin(f"http://{host}"),
                    additional_headers={"Cookie": self.browser.cookie},
                    proxy=None,
                    ping_interval=None,
                    open_timeout=None,
                )
                tries = 0
                self.counts["sockets_opened"] += 1
                await self.listen(self.socket)
            await asyncio.sleep(min(0.5 * 2**tries, 8) * self.rng.uniform(0.5, 1))
            tries += 1

    async def listen(self, socket: ClientConnection) -> None:
        try:
            while True:
                message = await socket.recv(decode=False)
                self.heard.set()
                if version := VERSION.search(message[:200].decode(errors="ignore")):
                    self.version, self.board_at = version[1], self.board_at or time.monotonic()
        finally:
            self.socket = self.board_at = None
            socket.transport.abort()

    async def keep_polling(self) -> None:
        await asyncio.sleep(self.rng.uniform(0, POLL_EVERY))
        while True:
            next_poll = time.monotonic() + POLL_EVERY
            if self.socket is None:
                status = await self.browser.get(self.path, "HX-Request: true", "HX-Trigger: table")
                self.counts[f"polls_{status or 'unanswered'}"] += 1
            await asyncio.sleep(next_poll - time.monotonic())

    async def keep_beating(self) -> None:
        await asyncio.sleep(self.rng.uniform(0, HEARTBEAT))
        while True:
            next_beat = time.monotonic() + HEARTBEAT
            if socket := self.socket:
                self.heard.clear()
                try:
                    await socket.send(self.version or "0")
                    await asyncio.wait_for(self.heard.wait(), PATIENCE)
                except FAILURES:
                    socket.transport.abort()
            await asyncio.sleep(next_beat - time.monotonic())
