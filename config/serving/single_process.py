"""Notices a second web process on a site that has no Redis."""

import logging
from functools import cache
from typing import IO

from django.conf import settings
from django.core.files import locks

logger = logging.getLogger(__name__)


@cache  # which also keeps the file open, and so locked, for as long as the process lives
def warn_if_not_alone() -> IO[bytes] | None:
    if settings.REDIS_URL:
        return None
    try:
        file: IO[bytes] = (settings.DATA_DIR / "serving.lock").open("a+b")
        if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            locks.unlock(file)
        else:
            logger.warning(
                "Another web process is serving this site, and REDIS_URL is not set: pages on one "
                "hear late of moves made on the other, and each counts limits apart. "
                "Stop one of them, or set REDIS_URL."
            )
        locks.lock(file, locks.LOCK_SH)
    except OSError:  # a disk that has no locks is no reason not to serve
        return None
    return file
