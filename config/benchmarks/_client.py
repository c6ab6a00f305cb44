"""A site in its own process, and players who use its sockets as a browser does."""

import asyncio
import json
import os
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from ._scratch import command
from ._tables import SEATS, ScriptedTable

VERSION = re.compile(rb'{"version":(\d+),"base"')


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def cpu_ms(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().split(") ")[1].split()
        return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")

    def rss_kb(self) -> int:
        return int(Path(f"/proc/{self.pid}/status").read_text().split("VmRSS:")[1].split()[0])

    def threads(self) -> int:
        return len(list(Path(f"/proc/{self.pid}/task").iterdir()))


@contextmanager
def serving(port: int = 0) -> Iterator[Server]:
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    with subprocess.Popen(command("serve", "--port", str(port)), stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout is not None
            if not child.stdout.readline():
                raise RuntimeError("The server did not start.")
            yield Server(child.pid, port)
        finally:
            child.kill()


class Players:
    """The six sockets of one table."""

    bytes_received = 0

    def __init__(self, table: ScriptedTable) -> None:
        self.table, self.moves = table, list(reversed(table.moves))
        self.sockets: list[ClientConnection] = []
        self.versions = [0] * SEATS

    async def sit_down(self, server: Server) -> "Players":
        for seat, session in enumerate(self.table.sessions):
            self.sockets.append(
                await connect(
                    f"ws://127.0.0.1:{server.port}{self.table.path}socket/?regions",
                    origin=Origin(f"http://127.0.0.1:{server.port}"),
                    additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"},
                    proxy=None,
                    ping_interval=None,
                )
            )
            await self.read(seat)
        return self

    async def read(self, seat: int) -> None:
        message = await self.sockets[seat].recv(decode=False)
        Players.bytes_received += len(message)
        if version := VERSION.match(message):
            self.versions[seat] = int(version[1])
        elif json.loads(message)["status"] != 200:
            raise RuntimeError(f"A move was refused: {message.decode()}")

    async def move(self) -> bool:
        """Play a move and wait until each seat has its new view. False if it was a secret one."""
        move = self.moves.pop()
        post = {"id": len(self.moves), "form": "move", "fields": move.fields}
        await self.sockets[move.seat].send(json.dumps(post))
        for seat in move.shown_to:
            expected = self.versions[seat] + 1
            while self.versions[seat] < expected:
                await self.read(seat)
        return len(move.shown_to) == SEATS

    async def timed_move(self, since: float | None = None) -> tuple[float, bool]:
        since = since or time.perf_counter()
        public = await self.move()
        return (time.perf_counter() - since) * 1000, public

    async def leave(self) -> None:
        await asyncio.gather(*(connection.close() for connection in self.sockets))
