"""Runs the recurring jobs inside the server, when there is no Celery."""

import asyncio
import logging

from asgiref.sync import sync_to_async
from django.conf import settings

from .jobs import JOBS, Job

logger = logging.getLogger(__name__)
tasks: list[asyncio.Task[None]] = []


def start() -> None:
    if not tasks and not settings.REDIS_URL:
        loop = asyncio.get_running_loop()
        tasks.extend(loop.create_task(repeat(job)) for job in JOBS)


async def repeat(job: Job) -> None:
    while True:
        try:
            await sync_to_async(job.run, thread_sensitive=False)()
        except Exception:
            logger.exception("The job %s failed.", job.name)
        await asyncio.sleep(job.seconds)
