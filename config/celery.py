"""Runs the recurring jobs by beat and workers. Deadlines are rows: no task has an eta."""

import os

import django
from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from .jobs import JOBS  # noqa: E402

app = Celery("storytable", broker=settings.REDIS_URL)
app.conf.update(
    # Threads share one database pool safely; forked children would not.
    worker_pool="threads",
    worker_concurrency=len(JOBS) + 1,
    worker_hijack_root_logger=False,
    task_ignore_result=True,
    broker_connection_max_retries=None,
    beat_scheduler="celery.beat:Scheduler",  # keeps no file
    beat_schedule={
        job.name: {
            "task": "storytable.run_job",
            "args": [job.name],
            "schedule": job.seconds,
            "options": {"expires": job.seconds + 10},
        }
        for job in JOBS
    },
)


@app.task(name="storytable.run_job")
def run_job(name: str) -> None:
    next(job for job in JOBS if job.name == name).run()
