"""Calls a function in a short-lived process, whose memory all goes back to the system.

If the system kills that process for want of memory, the server lives on. `multiprocessing` would
run the caller's main script again, and leave its worker waiting for ever if the server is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

T = TypeVar("T")


def call_in_subprocess(function: Callable[..., T], *arguments: object) -> T:
    """Return or raise what the function does. `CalledProcessError` means that its process died."""
    finished = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    outcome = pickle.loads(finished.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return cast(T, outcome)


def main() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*arguments)
    except Exception as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    main()
