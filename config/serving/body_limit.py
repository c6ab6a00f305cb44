"""Caps the size of a request. Daphne takes in a whole body before Django sees any of it."""

import asyncio
from importlib import import_module
from typing import Any

from channels.db import DatabaseSyncToAsync
from daphne.http_protocol import WebRequest
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.languages import in_language, of_browser

MB = 1024 * 1024
LARGEST_BODY = 11 * MB  # a recording, and the form around it
LARGEST_FROM_STAFF = 256 * MB  # a deck, from a browser with no JavaScript to cut it into parts
# A client that is cut off while it is still sending never reads the answer.
LINGER_SECONDS = 5


def is_staff(session_key: bytes | None) -> bool:
    request = HttpRequest()
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(session_key.decode("latin-1") if session_key else None)
    return auth.get_user(request).is_staff


class CappedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    most = LARGEST_BODY
    refused = False
    checking: asyncio.Task[None] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form in memory, for no one.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if (length or 0) <= self.most:
            return
        if self.channel._path.startswith(b"/admin/"):
            self.most = LARGEST_FROM_STAFF
        if (length or 0) > self.most:
            self.refuse()
        else:
            self.channel.transport.pauseProducing()
            self.checking = asyncio.get_running_loop().create_task(self.go_on_if_staff())

    async def go_on_if_staff(self) -> None:
        allowed = False
        try:
            cookie = self.getCookie(settings.SESSION_COOKIE_NAME.encode())
            allowed = await DatabaseSyncToAsync(is_staff, thread_sensitive=False)(cookie)
        finally:
            if self.channel:
                self.channel.transport.resumeProducing()
                if not allowed:
                    self.most = LARGEST_BODY
                    self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > self.most:  # a chunked body names no length
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.channel.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    def refuse(self) -> None:
        if self.refused:
            return
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        headers = (self.getHeader(name) or b"" for name in (b"accept-language", b"cookie"))
        with in_language(of_browser(*headers)):
            words = _("That is too large. The limit is %(most)d MB.") % {"most": self.most // MB}
        body, transport = words.encode(), self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: text/plain; charset=utf-8\r\nContent-Length: %d\r\n\r\n%s"
            % (len(body), body)
        )
        asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.loseConnection)
