"""Times real Factum moves, from being sent until all six seats have their new view. Linux only.

A ballot is secret and changes one view alone. Such moves are played and counted in `moves`, but
left out of the percentiles, which they would flatter.
"""

import asyncio
import math
import os
import time
from collections.abc import Awaitable, Sequence
from typing import Any

from ._client import Players, Server, serving
from ._scratch import on_scratch_data
from ._tables import SEATS, ScriptedTable, new_table

TABLES, BUSY_TABLES = 100, 20
PACED_RATE = 20
SINGLE_SECONDS, PACED_SECONDS, CLOSED_SECONDS = 2, 8, 3
TIME_LIMIT = 120

Timings = list[tuple[float, bool]]


def measure() -> dict[str, Any]:
    return on_scratch_data("load", run)


def run() -> dict[str, Any]:
    idle = range(2, TABLES + 2 - BUSY_TABLES)
    tables = [new_table(number, 10 if number in idle else 300) for number in range(TABLES + 2)]
    with serving() as server:
        return asyncio.run(asyncio.wait_for(workloads(server, tables), TIME_LIMIT))


async def workloads(server: Server, scripts: Sequence[ScriptedTable]) -> dict[str, Any]:
    result: dict[str, Any] = {"loadavg_start": round(os.getloadavg()[0], 2)}
    warm_up, single = [await Players(script).sit_down(server) for script in scripts[:2]]
    await closed_loop([warm_up], 0.7)
    await warm_up.leave()
    result["single"] = await figures(server, closed_loop([single], SINGLE_SECONDS))

    before = server.rss_kb()
    await single.leave()
    tables = [await Players(script).sit_down(server) for script in scripts[2:]]
    await asyncio.sleep(0.2)
    result["rss_mb_one_table"] = round(before / 1024, 2)
    result["rss_mb_all_tables"] = round(server.rss_kb() / 1024, 2)
    result["rss_kb_per_socket"] = round((server.rss_kb() - before) / ((TABLES - 1) * SEATS), 2)
    result["paced"] = await figures(server, paced(tables))

    await asyncio.gather(*(table.leave() for table in tables[:-BUSY_TABLES]))
    await asyncio.sleep(0.8)
    result["closed_loop"] = await figures(
        server, closed_loop(tables[-BUSY_TABLES:], CLOSED_SECONDS)
    )
    everyone = (warm_up, single, *tables)
    result["total_moves"] = sum(len(t.table.moves) - len(t.moves) for t in everyone)
    result["loadavg_end"] = round(os.getloadavg()[0], 2)
    return result


async def closed_loop(tables: Sequence[Players], seconds: float) -> Timings:
    end, timings = time.perf_counter() + seconds, []

    async def play(table: Players) -> None:
        while table.moves and time.perf_counter() < end:
            timings.append(await table.timed_move())

    await asyncio.gather(*map(play, tables))
    return timings


async def paced(tables: Sequence[Players]) -> Timings:
    """A move is due on schedule, whether or not earlier ones have finished."""
    start = time.perf_counter()
    moves: list[asyncio.Task[tuple[float, bool]]] = []

    async def play(index: int, due: float) -> tuple[float, bool]:
        if index >= len(tables):
            await moves[index - len(tables)]
        return await tables[index % len(tables)].timed_move(due)

    for index in range(PACED_RATE * PACED_SECONDS):
        await asyncio.sleep(max(0, start + index / PACED_RATE - time.perf_counter()))
        moves.append(asyncio.create_task(play(index, time.perf_counter())))
    return list(await asyncio.gather(*moves))


async def figures(server: Server, workload: Awaitable[Timings]) -> dict[str, float]:
    cpu, own, received = server.cpu_ms(), time.process_time(), Players.bytes_received
    began = time.perf_counter()
    timings = await workload
    elapsed = time.perf_counter() - began
    await asyncio.sleep(0.1)  # work that trails the last push belongs to this workload
    moves, public = len(timings), sorted(ms for ms, is_public in timings if is_public)
    measured = {
        "moves": moves,
        "moves_per_s": moves / elapsed,
        "public_moves_per_s": len(public) / elapsed,
        **{f"p{p}_ms": public[math.ceil(p / 100 * len(public)) - 1] for p in (50, 95, 99)},
        "server_cpu_ms_per_move": (server.cpu_ms() - cpu) / moves,
        "client_cpu_ms_per_move": (time.process_time() - own) * 1000 / moves,
        "bytes_per_move": (Players.bytes_received - received) // moves,
    }
    return {name: round(value, 2) for name, value in measured.items()}
