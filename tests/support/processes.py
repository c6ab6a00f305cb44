"""Real processes for tests, all on loopback."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

from django.conf import settings
from django.db import connection

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    """Return a loopback port that the system will give to no one else for about a minute.

    A server takes seconds to start, and other tests ask for ports meanwhile. A closed
    connection holds the port in TIME_WAIT, where a server with SO_REUSEADDR can still bind it.
    """
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        with socket.create_connection(address):
            server.accept()[0].close()
        return address[1]


def wait_until(check, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, f"Still false after {seconds} s: {check}"
        time.sleep(0.05)
    return result


def answers(url):
    try:
        with urlopen(url, timeout=5):
            return True
    except (URLError, OSError):
        return False


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    def __init__(self, command, env=None, **options):
        self.command, self.env, self.options = command, env, {"cwd": ROOT, **options}
        self.log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115
        self.child = None

    def start(self):
        self.child = subprocess.Popen(
            self.command, env=self.env, stdout=self.log, stderr=self.log, **self.options
        )
        return self

    def stop(self, how=signal.SIGKILL):
        if self.child:
            self.child.send_signal(how)
            self.child.wait()
            self.child = None

    @property
    def output(self):
        return Path(self.log.name).read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        print(self.output)  # pytest shows it if the test fails


def site_environment(**changes):
    """For a process that shares this test's database and uploads."""
    database = connection.settings_dict
    url = f"sqlite:///{database['NAME']}"
    if connection.vendor == "postgresql":
        url = f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{database['NAME']}"
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "STORYTABLE_DATA": str(settings.DATA_DIR),
        "DATABASE_URL": url,
        **changes,
    }


def manage(*arguments, **environment):
    return Process([sys.executable, "manage.py", *arguments], site_environment(**environment))


class Site(Process):
    def __init__(self, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port)]
        super().__init__(command, site_environment(**environment))

    def start(self):
        super().start()
        wait_until(lambda: self.child.poll() is not None or listens(self.port))
        assert self.child.poll() is None, self.output
        return self
