"""Calls a function in a short-lived process, whose memory all goes back to the system.

If the system kills that process for want of memory, the server lives on. `multiprocessing` would
run the caller's main script again, and leave its worker waiting for ever if the server is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from .. import limits

T = TypeVar("T")


def call_in_subprocess(function: Callable[..., T], *arguments: object) -> T:
    """Return or raise what the function does. `CalledProcessError` means that its process died."""
    return call(function, arguments, is_limited=False)


def call_with_limits(function: Callable[..., T], *arguments: object) -> T:
    """As `call_in_subprocess`, for a stranger's file: at low priority, in capped memory and time.

    Past either cap it raises a `SubprocessError`.
    """
    return call(function, arguments, is_limited=True)


def call(function: Callable[..., T], arguments: tuple[object, ...], *, is_limited: bool) -> T:
    caps = [limits.DECODING_BYTES, limits.DECODING_SECONDS] if is_limited else []
    finished = subprocess.run(
        [sys.executable, "-m", __name__, *map(str, caps)],
        timeout=limits.DECODING_SECONDS if is_limited else None,
        input=pickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    outcome = pickle.loads(finished.stdout)
    if isinstance(outcome, MemoryError):
        raise subprocess.CalledProcessError(1, __name__)
    if isinstance(outcome, Exception):
        raise outcome
    return cast(T, outcome)


def limit_this_process(memory: int, seconds: int) -> None:
    """Windows has no such limits, and macOS does not enforce the one on memory."""
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError):  # the host has set a lower one
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            # So that it ends even if the server, which keeps the time, is killed.
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def main() -> None:
    if caps := sys.argv[1:]:
        limit_this_process(*map(int, caps))
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*arguments)
    except Exception as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    main()
