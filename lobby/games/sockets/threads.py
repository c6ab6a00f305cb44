"""The threads on which sockets use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

from accounts.http.connections import finish_background_work

from .batches import Batches

R = TypeVar("R")

IS_SQLITE = connection.vendor == "sqlite"
# SQLite has one writer, and others poll for its lock; waiting in one queue is much quicker.
executor = ThreadPoolExecutor(1 if IS_SQLITE else 4, thread_name_prefix="sockets")
batches = Batches()


def closing_connection(work: Callable[[], R]) -> R:
    try:
        return work()
    finally:
        finish_background_work()


async def in_thread(work: Callable[[], R]) -> R:
    return await asyncio.get_running_loop().run_in_executor(executor, closing_connection, work)


async def write_in_thread(work: Callable[[], R]) -> R:
    if not IS_SQLITE:  # it locks a game at a time, and two batches could deadlock
        return await in_thread(work)
    answer = batches.add(work)
    executor.submit(closing_connection, batches.do_next)
    return await asyncio.wrap_future(answer)
