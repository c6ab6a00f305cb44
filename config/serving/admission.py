"""Bounds the work that a process takes on, so that a crowd is served in turn and not all at once.

Django gives each request a thread, and after a restart every open page asks at the same moment.
Here they wait without one. Whoever goes away while waiting costs nothing more.
"""

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Callable
from functools import cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from accounts.languages import in_language, of_browser
from lobby.games.sockets.guard import Allowance

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

# A page whose socket is open stops reconnecting and polling, even before it has its board.
HANDSHAKE_WAITS = 0.5
# With more sockets than this in line, a poll would only draw a board that is about to be sent.
CROWD = 20
WAITING = json.dumps({"waiting": True})


class Lane:
    """A number of places, which are given in the order that they were asked for."""

    def __init__(self, places: int, most_waiting: int, seconds: float | None = None) -> None:
        self.places = asyncio.Semaphore(places)
        self.most_waiting, self.seconds = most_waiting, seconds
        self.waiting = 0


class Caller:
    """One request or socket. What it sends while it waits is kept for the application."""

    def __init__(self, lane: Lane, receive: Receive, send: Send) -> None:
        self.lane, self.client_receive, self.client_send = lane, receive, send
        self.unread: deque[Message] = deque()
        self.has_place = self.has_left = False

    async def wait(self, meanwhile: Callable[[], Awaitable[None]]) -> None:
        """Wait for a place, until the lane's time is up or `meanwhile` returns."""
        lane = self.lane
        if not lane.places.locked():
            await self.take_place()
        elif lane.waiting < lane.most_waiting:
            tasks = [asyncio.ensure_future(wait()) for wait in (self.take_place, meanwhile)]
            lane.waiting += 1
            try:
                await asyncio.wait(tasks, timeout=lane.seconds, return_when=asyncio.FIRST_COMPLETED)
            finally:
                lane.waiting -= 1
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def take_place(self) -> None:
        await self.lane.places.acquire()
        self.has_place = True

    def give_up_place(self) -> None:
        if self.has_place:
            self.has_place = False
            self.lane.places.release()

    async def receive(self) -> Message:
        return self.unread.popleft() if self.unread else await self.client_receive()


class RequestCaller(Caller):
    async def serve(self, application: Application, scope: Any) -> None:
        await self.wait(self.listen)
        if self.has_place and not self.has_left:
            await application(scope, self.receive, self.send)
        elif not self.has_left:
            await say_busy(
                self.client_send, with_page=not is_refresh(scope), language=language_of(scope)
            )

    async def listen(self) -> None:
        while not self.has_left:
            self.unread.append(message := await self.client_receive())
            self.has_left = message["type"] == "http.disconnect"

    async def send(self, message: Message) -> None:
        self.give_up_place()  # the work is done, and a download may take minutes to send
        await self.client_send(message)


class SocketCaller(Caller):
    is_accepted = has_a_move = False

    async def serve(self, application: Application, scope: Any) -> None:
        await self.wait(self.keep_company)
        if self.has_left:
            return
        if self.has_place or self.has_a_move:
            await application(scope, self.receive, self.send)
        else:
            await self.client_send({"type": "websocket.close"})

    async def keep_company(self) -> None:
        """Answer the page's heartbeats, or it would take the socket for dead and open another."""
        self.unread.append(await self.client_receive())  # websocket.connect
        allowance = Allowance()
        while True:
            try:
                async with asyncio.timeout(None if self.is_accepted else HANDSHAKE_WAITS):
                    message = await self.client_receive()
            except TimeoutError:
                await self.send({"type": "websocket.accept"})
                continue
            self.has_left = message["type"] == "websocket.disconnect"
            self.has_a_move = (message.get("text") or "").startswith("{")
            if self.has_left or self.has_a_move or not allowance.spend():
                self.unread.append(message)
                return
            await self.client_send({"type": "websocket.send", "text": WAITING})

    async def send(self, message: Message) -> None:
        if message["type"] != "websocket.accept":  # its first board, or its refusal
            self.give_up_place()
        elif self.is_accepted:
            return
        self.is_accepted = True
        await self.client_send(message)


class Admission:
    """ASGI middleware that queues requests and sockets, with a lane for each kind of work."""

    def __init__(self, pages: Application, sockets: Application) -> None:
        self.pages, self.sockets = pages, sockets
        # htmx gives up on an answer after 20 seconds.
        self.lanes = {
            "files": Lane(places=8, most_waiting=2000, seconds=15),
            "pages": Lane(places=12, most_waiting=500, seconds=15),
            "forms": Lane(places=24, most_waiting=500, seconds=15),
            # Recordings wait for their converter inside Django, which bounds them to fewer.
            "uploads": Lane(places=32, most_waiting=50, seconds=60),
            "refreshes": Lane(places=2, most_waiting=40, seconds=3),
            "sockets": Lane(places=2, most_waiting=20_000),
        }

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        caller: RequestCaller | SocketCaller
        if scope["type"] == "websocket":
            application, caller = self.sockets, SocketCaller(self.lanes["sockets"], receive, send)
        elif scope["type"] != "http":
            return await self.pages(scope, receive, send)
        elif is_refresh(scope) and self.lanes["sockets"].waiting > CROWD:
            return await say_busy(send, with_page=False)
        else:
            lane = self.lanes[lane_for(scope)]
            application, caller = self.pages, RequestCaller(lane, receive, send)
        try:
            await caller.serve(application, scope)
        finally:
            caller.give_up_place()


def lane_for(scope: Any) -> str:
    if scope["path"].startswith(settings.STATIC_URL):
        return "files"
    if scope["method"] != "POST":
        return "refreshes" if is_refresh(scope) else "pages"
    is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
    return "uploads" if is_upload else "forms"


def is_refresh(scope: Any) -> bool:
    """Whether a page is asking by itself, and soon will again. A field's request is not that."""
    headers = dict(scope["headers"])
    by_script = b"hx-request" in headers and b"hx-trigger-name" not in headers
    return by_script and b"hx-trigger" in headers and scope["method"] == "GET"


@cache
def busy_page(language: str = settings.LANGUAGE_CODE) -> bytes:
    with in_language(language):
        return render_to_string("503.html").encode()


def language_of(scope: Any) -> str:
    headers = dict(scope["headers"])
    return of_browser(headers.get(b"accept-language", b""), headers.get(b"cookie", b""))


async def say_busy(send: Send, *, with_page: bool, language: str = settings.LANGUAGE_CODE) -> None:
    body = busy_page(language) if with_page else b""
    headers = [
        (b"Content-Type", b"text/html; charset=utf-8"),
        (b"Content-Length", b"%d" % len(body)),
        (b"Cache-Control", b"no-store"),
        (b"Retry-After", b"5"),
    ]
    status = HTTPStatus.SERVICE_UNAVAILABLE.value
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
