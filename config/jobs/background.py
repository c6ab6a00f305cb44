"""Runs the recurring jobs inside the server, when there is no Celery."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.conf import settings

from ..serving import single_process
from .schedule import JOBS, Job

# Their own threads, so that a crowd of sockets cannot keep a deadline waiting.
threads = ThreadPoolExecutor(len(JOBS), "job")
tasks: list[asyncio.Task[None]] = []


def start() -> None:
    if not tasks and not settings.REDIS_URL:
        single_process.warn_if_not_alone()
        loop = asyncio.get_running_loop()
        tasks.extend(loop.create_task(repeat(job)) for job in JOBS)


async def repeat(job: Job) -> None:
    while True:
        await sync_to_async(job.run, thread_sensitive=False, executor=threads)()
        await asyncio.sleep(job.seconds)
