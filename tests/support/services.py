"""PostgreSQL, Redis and whole sites, each on a free loopback port and in a scratch folder."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest
import redis

from .processes import ROOT, Process, answers, free_port, listens, wait_until

SETTINGS = """
    ALLOWED_HOSTS BOT_SLOWNESS DATABASE_POOL_SIZE DATABASE_URL DEBUG DJANGO_SETTINGS_MODULE
    EMAIL_FROM EMAIL_URL HSTS_SECONDS INVITATIONS_A_DAY METRICS_TOKEN REDIS_URL SECRET_KEY SITE_URL
    STORYTABLE_DATA TRUSTED_PROXY_COUNT TURN_MAIL_GRACE
""".split()  # noqa: SIM905


def program(name):
    """Debian keeps PostgreSQL's programs and nginx off the usual PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return found or pytest.skip(f"{name} is not installed.")


class Server(Process):
    """A process that has started once it answers."""

    port: int

    def is_ready(self):
        return listens(self.port)

    def start(self):
        super().start()
        return self.wait()

    def wait(self):
        try:
            wait_until(lambda: self.child.poll() is not None or self.is_ready(), 120)
            assert self.child.poll() is None, self.output
        except BaseException:
            self.stop()
            raise
        return self


class Redis(Server):
    def __init__(self, certificate=None, key=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.folder = tempfile.TemporaryDirectory()
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        if certificate:
            self.url = self.url.replace("redis:", "rediss:")
            options += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            options += ["--tls-cert-file", certificate, "--tls-key-file", key]
        super().__init__([program("redis-server"), *options], cwd=self.folder.name)

    def ask(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)


class Postgres(Server):
    def __init__(self, *settings):
        initdb, postgres = program("initdb"), program("postgres")
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.folder = tempfile.TemporaryDirectory()
        self.databases = 0
        options = {"cwd": self.folder.name}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            account = pwd.getpwnam("postgres")
            os.chown(self.folder.name, account.pw_uid, account.pw_gid)
            options |= {"user": account.pw_uid, "group": account.pw_gid}
        make = [initdb, "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale"]
        subprocess.run([*make, "data"], check=True, capture_output=True, **options)
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        super().__init__([postgres, "-D", "data", *where, *settings], **options)

    def is_ready(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self, how=signal.SIGQUIT):
        """SIGQUIT is a crash that takes the children along. SIGINT is a clean stop."""
        super().stop(how)

    def new_database(self):
        self.databases += 1
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self.databases}")
        return f"{self.url.rpartition('/')[0]}/site{self.databases}"


class PgBouncer(Server):
    """In transaction mode, giving each transaction the next of its connections in turn."""

    def __init__(self, postgres):
        self.port, self.behind = free_port(), postgres.port
        self.folder = tempfile.TemporaryDirectory()
        Path(self.folder.name).chmod(0o755)
        Path(self.folder.name, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        account = ["--user", "postgres"] if os.geteuid() == 0 else []
        super().__init__([program("pgbouncer"), *account, "pgbouncer.ini"], cwd=self.folder.name)

    def before(self, url):
        return url.replace(f":{self.behind}/", f":{self.port}/")


class Web(Server):
    def __init__(self, command, env, port, **options):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        super().__init__(command, env, **options)

    def is_ready(self):
        return listens(self.port) and "Storytable is at" in self.output

    def is_healthy(self):
        return answers(f"{self.url}/healthz")


class Installation:
    """A site with data of its own, as a host would run it. It shares nothing with the tests."""

    def __init__(self, folder, command=None, **settings):
        self.data = Path(folder)
        self.command = command or [sys.executable, str(ROOT / "manage.py")]
        inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        self.env = {**inherited, "STORYTABLE_DATA": str(folder), "PUSH_HOSTS": "", **settings}

    def run(self, *arguments, **settings):
        command = [*self.command, *map(str, arguments)]
        env = self.env | settings
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=180)

    def must(self, *arguments, **settings):
        result = self.run(*arguments, **settings)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def python(self, code):
        return self.must("shell", "--verbosity", "0", "--command", code).strip()

    def process(self, *arguments):
        return Process([*self.command, *arguments], self.env)

    def web(self, *arguments, port=None, **options):
        port = port or free_port()
        command = [*self.command, "serve", "--port", str(port), *arguments]
        return Web(command, self.env, port, **options)
