"""Runs the recurring jobs by beat and workers. Deadlines are rows: no task has an eta."""

import os
import ssl

import django
from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from .jobs.schedule import JOBS  # noqa: E402

app = Celery("storytable", broker=settings.REDIS_URL)
app.conf.update(
    # Threads share one database pool safely; forked children would not.
    worker_pool="threads",
    worker_concurrency=len(JOBS) + 1,
    worker_enable_remote_control=False,
    # With a limit, a pool of threads that reaches it waits seconds before it fetches again.
    worker_prefetch_multiplier=0,
    task_ignore_result=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # or each loss brings a warning
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 10, "socket_connect_timeout": 5},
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
if settings.REDIS_URL.lower().startswith("rediss:"):
    # Unlike the Redis client, Celery would take any certificate. Options in the URL still win.
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}


@signals.setup_logging.connect
def keep_the_sites_logging(**_details: object) -> None:
    """Celery sets up its own unless this signal has a receiver."""


@app.task(name="storytable.run_job")
def run_job(name: str) -> None:
    next(job for job in JOBS if job.name == name).run()
