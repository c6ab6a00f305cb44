"""The server's memory for each open socket, with 5,000 open. Linux only."""

import asyncio
import resource
from collections.abc import Sequence
from typing import Any

from ._client import Players, Server, serving
from ._scratch import on_scratch_data
from ._tables import SEATS, ScriptedTable, new_table

SOCKETS = 5000
TIME_LIMIT = 600


def measure() -> dict[str, Any]:
    return on_scratch_data("sockets", run)


def run() -> dict[str, Any]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    tables = [new_table(number, 1) for number in range(SOCKETS // SEATS + 2)]
    with serving() as server:
        return asyncio.run(asyncio.wait_for(open_all(server, tables), TIME_LIMIT))


async def open_all(server: Server, scripts: Sequence[ScriptedTable]) -> dict[str, Any]:
    first = await Players(scripts[0]).sit_down(server)
    await first.move()
    before = server.rss_kb()
    tables = [await Players(script).sit_down(server) for script in scripts[1:]]
    for table in tables:
        await table.move()
    sockets, after = len(tables) * SEATS, server.rss_kb()
    return {
        "sockets": sockets,
        "rss_mb": round(after / 1024, 2),
        "rss_kb_per_socket": round((after - before) / sockets, 2),
    }
