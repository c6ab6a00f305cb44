"""Writes that are waiting for SQLite at the same moment share one commit.

None waits for others to come, and none is answered before the commit. Work must keep its own
changes in `atomic()`, as `submit()` does, so that a refusal undoes nothing else in its batch.
"""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from django.db import transaction

R = TypeVar("R")
Job = tuple[Callable[[], Any], Future[Any]]

MOST_IN_A_BATCH = 10  # the sweep and the pages wait for the lock meanwhile


def do_together(batch: Sequence[Job]) -> None:
    results: list[Any] = []

    def answer_all() -> None:
        for (_work, answer), result in zip(batch, results, strict=True):
            answer.set_result(result)

    with transaction.atomic():
        # First, so that no failure after the commit can have the work done again.
        transaction.on_commit(answer_all)
        results.extend(work() for work, _answer in batch)


class Batches:
    """A queue of writes, which are taken several at a time."""

    def __init__(self) -> None:
        self.waiting: deque[Job] = deque()

    def add(self, work: Callable[[], R]) -> Future[R]:
        answer: Future[R] = Future()
        self.waiting.append((work, answer))
        return answer

    def do_next(self) -> None:
        """Run the writes that are waiting. Call this from one thread, once for each `add`."""
        taken = [self.waiting.popleft() for _ in range(min(len(self.waiting), MOST_IN_A_BATCH))]
        batch = [(work, answer) for work, answer in taken if answer.set_running_or_notify_cancel()]
        if len(batch) > 1:
            with suppress(Exception):
                do_together(batch)
        # If the batch failed, none of it was kept. Alone, each meets only its own fault.
        for work, answer in batch:
            if not answer.done():
                try:
                    answer.set_result(work())
                except Exception as error:
                    answer.set_exception(error)
