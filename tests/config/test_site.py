import os
import re
import socket
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection

from lobby.games.deadlines.sweep import sweep
from tests.support.processes import free_port, wait_until
from tests.support.services import Installation
from tests.support.tables import Party
from tests.support.visitor import Visitor


def test_no_change_to_a_model_lacks_its_migration(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_tests_run_on_the_database_that_was_asked_for(db):
    assert connection.vendor == ("postgresql" if os.environ.get("TEST_DATABASE_URL") else "sqlite")


def test_the_site_is_healthy_only_while_the_sweep_runs(db, client, clock):
    assert client.get("/healthz").status_code == 503
    sweep()
    assert client.get("/healthz").status_code == 200
    clock.traveller.shift(timedelta(seconds=29))
    assert client.get("/healthz").status_code == 200
    clock.traveller.shift(timedelta(seconds=1))
    answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (503, "The sweep is not running.")


def test_the_site_is_not_healthy_without_its_database(db, client):
    def fail(*_query):
        raise OperationalError

    sweep()
    with connection.execute_wrapper(fail):
        answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (503, "The database does not answer.")


@pytest.mark.parametrize(("fault", "status"), [(OperationalError, 503), (ZeroDivisionError, 500)])
def test_a_failure_gives_back_the_story_and_says_whether_to_wait(decks, fault, status):
    def fail(*_query):
        raise fault

    party = Party()
    post = party.poster(0, "claim_and_tell", card=party.view(0).hand[0], text="My <own> story")
    party.client(0).raise_request_exception = False
    with connection.execute_wrapper(fail):
        answer = post()
    assert (answer.status_code, "Retry-After" in answer) == (status, status == 503)
    assert "My &lt;own&gt; story" in answer.text


@pytest.mark.slow
def test_the_greeting_holds_a_link_that_makes_one_admin_once(tmp_path):
    with Installation(tmp_path).web() as web:
        wait_until(web.is_healthy)
        assert f"Storytable is at {web.url}\n" in web.output
        assert f"Its data is in {tmp_path}\n" in web.output
        (link,) = re.findall(r"http\S+/first-admin/\S+", web.output)

        ana = Visitor(web.url).sign_up("Ana")
        assert "Storytable admin" not in ana.get("/admin/").text
        ana.fill_in(link)
        assert "Storytable admin" in ana.get("/admin/").text
        assert Visitor(web.url).sign_up("Ben").get(link).status_code == 404

        web.stop()
        web.start()
        wait_until(lambda: web.output.count("Storytable is at") == 2)
        assert web.output.count("/first-admin/") == 1


@pytest.mark.slow
def test_a_busy_port_is_refused_in_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = Installation(tmp_path).run("serve", "--port", port)
    assert (result.returncode, result.stdout) == (1, "")
    (sentence,) = result.stderr.splitlines()
    assert str(port) in sentence
    assert "Try another --port" in sentence


@pytest.mark.parametrize("command", ["worker", "beat"])
@pytest.mark.slow
def test_celery_without_redis_is_refused_in_a_sentence(tmp_path, command):
    result = Installation(tmp_path).run(command)
    (sentence,) = result.stderr.splitlines()
    assert (result.returncode, "Set REDIS_URL" in sentence) == (1, True)


@pytest.mark.slow
def test_a_database_from_a_later_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "storytable.sqlite3")) as database, database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'games', '9999_next', NULL)")
    result = Installation(tmp_path).run("serve", "--port", free_port())
    (sentence,) = result.stderr.splitlines()
    assert (result.returncode, "later release" in sentence) == (1, True)
