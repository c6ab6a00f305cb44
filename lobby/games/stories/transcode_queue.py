"""Converts uploads a few at a time, so that a crowd of tellers does not slow the other tables."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import IO

from accounts.http.connections import release_connection

from . import transcode

CONVERTERS = min(4, max(1, (os.cpu_count() or 1) // 2))
# Each upload that waits holds a thread and its file.
LONGEST_QUEUE = 24

converters = ThreadPoolExecutor(CONVERTERS, "convert")
places = BoundedSemaphore(LONGEST_QUEUE)


class QueueFull(Exception):
    pass


def to_mp3(upload: IO[bytes]) -> tuple[bytes, float]:
    """Convert an upload when its turn comes. It holds no database connection while it waits."""
    if not places.acquire(blocking=False):
        raise QueueFull
    try:
        release_connection()
        return converters.submit(transcode.to_mp3, upload).result()
    finally:
        places.release()
