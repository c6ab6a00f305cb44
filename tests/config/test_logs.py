import errno
import logging
import re
from io import StringIO

import pytest
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from config.jobs.schedule import Job
from config.logs import without_tokens
from lobby.games.models import Game
from lobby.tables.views import joining
from tests.support.tables import Party

SECRET = "Marmalade" + "4Ever"  # in two parts, since a traceback shows lines of code
# Parts of an address that let no one in.
HARMLESS = {"slug", "game", "file", "name", "text_id", "deck_id", "card_id", "upload", "user_id"}


@pytest.fixture
def log():
    """What the site's own handler writes."""
    handler = next(h for h in logging.root.handlers if h.name == "console")
    before = handler.setStream(stream := StringIO())
    yield stream.getvalue
    handler.setStream(before)


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + entry.pattern.regex.pattern.lstrip("^")
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def test_every_address_that_holds_a_token_is_cut_short():
    def fill(part):
        return "x" if part[1] in HARMLESS else SECRET

    players = [route for route in routes(get_resolver()) if not route.startswith("admin/")]
    paths = [re.sub(r"\(\?P<(\w+)>.*?\)", fill, route).replace("\\", "") for route in players]
    secret = [f"/{path}" for path in paths if SECRET in path]
    assert len(secret) >= 9
    assert [path for path in secret if SECRET in without_tokens(f"Not found: {path}")] == []
    assert without_tokens(f"/accounts/login/?next=%2Fjoin%2F{SECRET}") == "/accounts/login/?…"
    assert without_tokens("Failed: /t/abc/move/") == "Failed: /t/abc/move/"


def test_a_page_that_fails_logs_where_but_neither_its_token_nor_what_it_held(
    decks, log, monkeypatch
):
    def fail(request):
        try:
            {}[SECRET]
        except KeyError as error:
            raise ValueError(SECRET) from error

    monkeypatch.setattr(joining, "form_for", fail)
    token = Party(start=False).game.invitation
    assert Client(raise_request_exception=False).get(f"/join/{token}/").status_code == 500
    for wanted in ("Internal Server Error: /join/", "in fail", "KeyError", "ValueError"):
        assert wanted in log()
    assert SECRET not in log()
    assert token not in log()


def test_a_refused_form_logs_no_token(db, log):
    Client(enforce_csrf_checks=True).post(f"/join/{SECRET}/")
    assert "Forbidden" in log()
    assert SECRET not in log()


def test_a_database_error_is_logged_without_the_values_that_it_quotes(db, log):
    with pytest.raises(IntegrityError) as failure, transaction.atomic():
        Game.objects.create(name=SECRET, max_seats=None)
    logging.getLogger("daphne.server").error("Inside: %s", failure.value, exc_info=failure.value)
    assert "IntegrityError" in log()
    assert SECRET not in log()


def test_a_job_that_fails_is_logged_and_can_run_again(transactional_db, log):
    job = Job("count", lambda: int(SECRET), 1)
    job.run(), job.run()
    assert log().count("The job count failed.") == 2
    assert SECRET not in log()


def test_a_service_that_cannot_be_reached_is_logged_with_the_reason(log):
    logging.getLogger("any").warning("Not sent: %s", ConnectionRefusedError(errno.ECONNREFUSED, ""))
    assert "Connection refused" in log()


def test_what_asyncio_and_daphne_quote_is_left_out(log):
    logging.getLogger("asyncio").error(f"Task exception was never retrieved\nfuture: <{SECRET}>")
    trace = f'Traceback (most recent call last):\n  File "x.py", line 1\nKeyError: {SECRET}'
    logging.getLogger("daphne.http_protocol").error(trace)
    assert "never retrieved" in log()
    assert "x.py" in log()
    assert SECRET not in log()
