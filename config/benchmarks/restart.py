"""How long 600 and 2,000 open pages take to have their boards again after a restart. Linux only.

The server is killed and started again at once. Times run from when it listens, and meanwhile a
player loads their table's whole page twice a second.
"""

import asyncio
import os
import resource
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, closing
from multiprocessing import get_context
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection

from ._client import Server, serving
from ._pages import Browser, OpenPage
from ._scratch import on_scratch_data
from ._tables import SEATS, ScriptedTable, new_table

CROWDS = (600, 2000)
TIME_LIMIT = 150  # for each crowd to connect, and again to come back
LOAD_EVERY = 0.5


def load_page(port: int, table: ScriptedTable) -> tuple[float, int]:
    """Its seconds and its status, on a new connection: a visitor has to be let in, too."""

    async def load() -> tuple[float, int]:
        with closing(Browser(port, table.sessions[0])) as browser:
            began = time.monotonic()
            status = await browser.get(table.path)
            return time.monotonic() - began, status

    return asyncio.run(load())


def measure() -> dict[str, Any]:
    return on_scratch_data("restart", run)


def run() -> dict[str, Any]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    tables = [new_table(number, 0) for number in range(max(CROWDS) // SEATS + 2)]
    # The visitor has a process of their own, or the crowd's work here would count in their times.
    with ProcessPoolExecutor(1, get_context("fork")) as visitor:
        visitor.submit(int).result()
        return {
            "database": connection.vendor,
            "redis": bool(settings.REDIS_URL),
            "loadavg_start": round(os.getloadavg()[0], 2),
            **{str(size): asyncio.run(restart_under(size, tables, visitor)) for size in CROWDS},
        }


async def restart_under(
    size: int, tables: Sequence[ScriptedTable], visitor: Executor
) -> dict[str, Any]:
    visited, *others = tables
    seats = [(table.path, session) for table in others for session in table.sessions][:size]
    counts: Counter[str] = Counter()
    with ExitStack() as running:
        server = running.enter_context(serving())
        pages = [OpenPage(server.port, path, session, counts) for path, session in seats]
        tasks = [asyncio.create_task(page.stay_open()) for page in pages]
        try:
            await asyncio.wait_for(all_have_boards(pages), TIME_LIMIT)
            running.close()
            killed_at = time.monotonic()
            counts.clear()
            server = await asyncio.to_thread(running.enter_context, serving(server.port))
            down = round(time.monotonic() - killed_at, 1)
            return {"down_s": down, **await recovery(server, pages, visited, visitor), **counts}
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


async def all_have_boards(pages: Sequence[OpenPage]) -> None:
    while not all(page.board_at for page in pages):
        await asyncio.sleep(0.1)


async def recovery(
    server: Server, pages: Sequence[OpenPage], visited: ScriptedTable, visitor: Executor
) -> dict[str, Any]:
    began, cpu = time.monotonic(), server.cpu_ms()
    loads, threads = [], []
    while not all(page.board_at for page in pages) and time.monotonic() < began + TIME_LIMIT:
        loads.append(await asyncio.wrap_future(visitor.submit(load_page, server.port, visited)))
        threads.append(server.threads())
        await asyncio.sleep(LOAD_EVERY)
    back = [page.board_at - began for page in pages if page.board_at]
    return {
        "pages_back": len(back),
        "all_back_s": round(max(back), 1) if len(back) == len(pages) else None,
        "median_back_s": round(median(back), 1) if back else None,
        "page_loads": len(loads),
        "page_loads_failed": sum(status != 200 for _, status in loads),
        "page_load_median_s": round(median(seconds for seconds, _ in loads), 2),
        "page_load_most_s": round(max(loads)[0], 2),
        "most_threads": max(threads),
        "server_cpu_s": round((server.cpu_ms() - cpu) / 1000, 1),
        "rss_mb": round(server.rss_kb() / 1024),
    }
