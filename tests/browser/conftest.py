import os

import pytest
from playwright.sync_api import expect, sync_playwright

from lobby.games.sockets import broadcast
from tests.support.browser import Visitors
from tests.support.network import BadNetwork, GoodNetwork

expect.set_options(timeout=20_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FAKE_MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


@pytest.fixture(scope="module")
def browser(chromium_path):
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium_path, args=QUIET + FAKE_MICROPHONE
        )
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture(autouse=True)
def no_pushes_from_the_test_process(monkeypatch):
    """They could reach no page, and cannot be sent from Playwright's thread."""
    monkeypatch.setattr(broadcast, "send", lambda messages: None)


@pytest.fixture
def network(request):
    """Good, unless the test is marked with `on_both_networks` or `on_a_bad_network`."""
    with BadNetwork() if getattr(request, "param", "good") == "bad" else GoodNetwork() as made:
        yield made


@pytest.fixture
def site(browser, transactional_db, network):
    with network.to_a_new_site() as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def visitors(browser, site):
    crowd = Visitors(browser, site)
    yield crowd
    crowd.close()
    assert crowd.complaints == []
