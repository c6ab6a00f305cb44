"""Runs the database tests on a PostgreSQL of its own: `python -m tests.on_postgresql`.

It takes pytest's arguments.
"""

import os
import subprocess
import sys

from tests.support.processes import ROOT
from tests.support.services import Postgres

if __name__ == "__main__":
    pytest = [sys.executable, "-m", "pytest", "-m", "database and not browser and not service"]
    # Its data is thrown away, so no commit or TRUNCATE need wait for the disk.
    server = Postgres("--fsync=off", "--full-page-writes=off").start()
    try:
        environment = os.environ | {"TEST_DATABASE_URL": server.new_database()}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        sys.exit(subprocess.run([*pytest, *sys.argv[1:]], env=environment, cwd=ROOT).returncode)
    finally:
        server.stop()
