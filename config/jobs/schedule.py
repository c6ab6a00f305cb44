"""The site's recurring work. The server runs it itself, or Celery does when REDIS_URL is set."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from django.db import close_old_connections

from accounts.holidays import end_holidays
from lobby.games.deadlines.sweep import sweep
from lobby.notices.outbox import LETTERS, MAILS, PUSHES, deliver

from .housekeeping import clean_up

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], object]
    seconds: float
    running: Lock = field(default_factory=Lock)

    def run(self) -> None:
        # One run at a time, so that slow mail cannot take the threads that timers need.
        if self.running.acquire(blocking=False):
            try:
                self.work()
            except Exception:
                logger.exception("The job %s failed.", self.name)
            finally:
                self.running.release()
                close_old_connections()


JOBS = (
    Job("sweep", sweep, 1),
    Job("deliver", partial(deliver, MAILS), 1),
    Job("deliver_letters", partial(deliver, LETTERS), 1),
    Job("deliver_pushes", partial(deliver, PUSHES), 1),
    Job("end_holidays", end_holidays, 60),
    Job("clean_up", clean_up, 3600),
)
