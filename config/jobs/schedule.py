"""The site's recurring work. The server runs it itself, or Celery does when REDIS_URL is set."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from accounts.holidays import end_holidays
from accounts.http.connections import finish_background_work
from lobby.circles.games import start_monthly_games
from lobby.decks.transfer.queue import run_imports
from lobby.events.dealing import seat_those_who_wait
from lobby.games.deadlines.sweep import sweep
from lobby.notices.chat_apps import telegram
from lobby.notices.outbox import LETTERS, deliver, sent_by
from lobby.notices.transports import TRANSPORTS
from lobby.tables.tending import tend_tables

from .housekeeping import clean_up

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """Work that is done again every so many seconds."""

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
                finish_background_work()


def list_jobs() -> tuple[Job, ...]:
    return (
        Job("sweep", sweep, 1),
        # A job for each transport, so that none waits while another's server is silent.
        *(Job(each.job, partial(deliver, sent_by(each)), 1) for each in TRANSPORTS.values()),
        Job("deliver_letters", partial(deliver, LETTERS), 1),
        Job("run_imports", run_imports, 1),
        Job("pair_telegram", telegram.pair, 3),
        Job("tend_tables", tend_tables, 10),
        Job("seat_those_who_wait", seat_those_who_wait, 10),
        Job("start_monthly_games", start_monthly_games, 600),
        Job("end_holidays", end_holidays, 60),
        Job("clean_up", clean_up, 3600),
    )


JOBS = list_jobs()
