"""Set-ups that a host may have, or get wrong."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import psycopg
import pytest

from tests.lobby.decks.samples import folder_of, photos
from tests.support.services import Installation, PgBouncer, Redis, program
from tests.support.visitor import Visitor

CONNECT_AS_CELERY = """
import os
from config.celery import app
ours = "{certificate}"
for trusted, host in [("", "127.0.0.1"), (ours, "localhost"), (ours, "127.0.0.1")]:
    os.environ["SSL_CERT_FILE"] = trusted
    try:
        app.connection("rediss://%s:{port}/0" % host).connect()
        print("connected")
    except Exception as error:
        print("refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else error)
"""


@pytest.mark.slow
def test_the_deck_commands_work_before_the_first_start(tmp_path):
    site, folder = Installation(tmp_path / "site"), folder_of(tmp_path / "deck", photos(2))
    assert "Added 2 cards" in site.must("import_deck", folder, "--game", "factum", "--name", "Ours")
    site.must("export_deck", "Storiez", tmp_path / "starter.zip")
    with ZipFile(tmp_path / "starter.zip") as exported:
        assert "cards.csv" in exported.namelist()


@pytest.mark.slow
def test_a_second_web_process_without_redis_says_what_is_wrong(tmp_path):
    site, warning = Installation(tmp_path), "Another web process is serving this site"
    with site.web() as first, site.web() as second:
        assert (warning in first.output, warning in second.output) == (False, True)
    with site.web() as alone_again:
        assert warning not in alone_again.output


def test_behind_pgbouncer_processes_start_together_and_again_and_leave_no_lock(postgres, tmp_path):
    direct = postgres.new_database()
    with PgBouncer(postgres) as bouncer, ThreadPoolExecutor() as together:
        site = Installation(tmp_path, DATABASE_URL=bouncer.before(direct))
        start = "from config.serving.startup import prepare; prepare()"
        list(together.map(site.python, [start, start]))
        with psycopg.connect(direct) as database:
            assert not database.execute(
                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
            ).rowcount
        with site.web() as web:
            table = Visitor(web.url).sign_up("Ana").fill_in("/new/factum/", "max_seats")
            assert "/join/" in table.text
            assert "Traceback" not in web.output


@pytest.mark.service
def test_celery_checks_the_certificate_and_the_name_of_a_redis_behind_tls(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = [
        program("openssl"),
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=redis",
    ]
    make += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(make, check=True, capture_output=True)
    with Redis(certificate, key) as redis:
        site = Installation(tmp_path / "site", REDIS_URL=redis.url)
        told = site.python(CONNECT_AS_CELERY.format(certificate=certificate, port=redis.port))
    assert told.splitlines() == ["refused", "refused", "connected"]
