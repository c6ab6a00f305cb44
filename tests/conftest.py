import gc
import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from django.utils import translation

from lobby.decks.editions import faces_for, faces_of, served_in
from lobby.decks.transfer import queue
from tests.support.chat_service import ChatService
from tests.support.clock import Clock
from tests.support.smtp import MailServer
from tests.support.starter import StarterDecks


def pytest_collection_finish():
    # Or each collection of garbage would walk all of Django and every test.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def fresh_caches():
    cache.clear()
    for remembered in (faces_of, faces_for, served_in):
        remembered.cache_clear()
    translation.deactivate()  # an earlier test's client may have left its language active
    queue.under_way.clear()


@pytest.fixture(scope="session")
def starter_decks():
    return StarterDecks()


@pytest.fixture
def decks(db, starter_decks):
    starter_decks.load()


@pytest.fixture
def clock():
    """Stands still at noon UTC, until the test moves it."""
    with time_machine.travel(datetime(2030, 6, 3, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def smtp(settings):
    """A real SMTP server on loopback, which the site is set to use."""
    server = MailServer()
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.HAS_SMTP = "127.0.0.1", server.port, True
    yield server
    server.stop()


@pytest.fixture
def chat(settings, tmp_path, monkeypatch):
    """A stand-in for the chat apps, and the only host that the site may call."""
    service = ChatService(tmp_path)
    for name, value in service.environment.items():
        monkeypatch.setenv(name, value)
        setattr(settings, name, [value] if name == "WEBHOOK_HOSTS" else value)
    yield service
    service.stop()


@pytest.fixture(scope="session")
def chromium_path():
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    pytest.skip("Chromium is not on PATH.")
