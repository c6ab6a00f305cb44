"""Answers each request in one visit to its thread.

Django's own handler goes back to the event loop around each middleware: thirty times for a page.
When a crowd keeps the loop busy, those waits add up to many seconds.
"""

import asyncio

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class OneThreadHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        answer = sync_to_async(self.get_response)(request)
        if request.method != "POST":
            return await answer
        # A second tap closes the first one's connection, and Django would then close its body.
        handling = asyncio.ensure_future(answer)
        try:
            return await asyncio.shield(handling)
        except asyncio.CancelledError:
            await handling
            raise
