"""A request's whole way through Django is one visit to its thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from config.serving.handler import OneThreadHandler
from config.settings import MIDDLEWARE


def run(coroutine):
    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        return threads.submit(asyncio.run, coroutine).result()


@pytest.mark.filterwarnings("ignore:Django checks for ServeStatic")
def test_no_middleware_sends_a_page_back_to_the_event_loop(settings, caplog):
    settings.MIDDLEWARE = MIDDLEWARE
    settings.DEBUG = True  # so that Django logs each middleware that it has to adapt
    with caplog.at_level("DEBUG", "django.request"):
        OneThreadHandler()
        assert "adapted" not in caplog.text
        settings.MIDDLEWARE = ["config.serving.static_files.VersionedFiles"]
        OneThreadHandler()
        assert "adapted" in caplog.text


def test_a_form_is_finished_before_its_request_ends_though_its_sender_has_gone():
    handler, began, go_on, order = OneThreadHandler(), Event(), Event(), []

    def get_response(request):
        began.set()
        go_on.wait(30)
        order.append("finished")
        return HttpResponse()

    async def scenario():
        task = asyncio.create_task(handler.get_response_async(RequestFactory().post("/")))
        task.add_done_callback(lambda _: order.append("ended"))
        await asyncio.to_thread(began.wait, 30)
        task.cancel()
        await asyncio.wait([task], timeout=0.05)
        go_on.set()
        await asyncio.wait([task])

    handler.get_response = get_response
    run(scenario())
    assert order == ["finished", "ended"]
