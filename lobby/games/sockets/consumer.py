"""What a page and the site say to each other. docs/architecture.md lists the messages."""

import asyncio
import json
import logging
import time
from functools import partial
from typing import Any, Literal

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import QueryDict, parse_cookie

from ..board.assembly import ROOT, Board
from ..metrics import SOCKETS
from . import guard
from .layers import MemoryLayer, Message
from .online import CAME, LEFT, WRITES, OnlineSeats
from .pushes import SentRegions
from .signins import SignIn, shared_checks
from .threads import in_thread, write_in_thread
from .watcher import NotWelcome, OtherUser, SignInEnded, Watcher

logger = logging.getLogger(__name__)

UNREADABLE, NOT_WELCOME, TOO_MANY_SOCKETS, TOO_FAST = 4400, 4403, 4409, 4429
OTHER_USER, SIGN_IN_ENDED = 4401, 4408


class Post(msgspec.Struct):
    """A form that a page sends by its socket. A field that is repeated has a list."""

    id: int
    form: Literal["move", "say", "react"]
    fields: dict[str, str | list[str]]


class TableSocket(AsyncWebsocketConsumer):
    """One open page: it is pushed its viewer's board, and sends moves, chat and heartbeats."""

    watcher: Watcher | None = None
    channel_layer: MemoryLayer
    closing = False
    made_for: str | None = None  # the id of the user that the page names
    sent: SentRegions | None = None  # for a page that asks for regions
    seats: OnlineSeats | None = None  # for a page that asks who is online
    sending: asyncio.Task[None] | None = None  # the last board that was pushed

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # unlike disconnect(), this also runs after a fault
            if self.seats:
                self.seats.say(LEFT)
            if self.watcher:
                self.channel_layer.board_takers.pop(self.channel_name, None)
                SOCKETS.dec()
                guard.open_sockets[self.watcher.owner] -= 1
                if not guard.open_sockets[self.watcher.owner]:
                    del guard.open_sockets[self.watcher.owner]

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits a database thread for every message, even one that it only relays.
        if self.closing and message["type"] != "websocket.disconnect":
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except OtherUser:
            await self.accept()  # a browser tells its page nothing about a refused handshake
            await self.refuse(OTHER_USER)
        except SignInEnded:
            await self.end_with_sign_in()
        except NotWelcome:
            await self.refuse(NOT_WELCOME)

    async def end_with_sign_in(self) -> None:
        """Close the socket because its session has ended.

        The same user may have a new session, so a page that names its user connects again.
        """
        await self.refuse(NOT_WELCOME if self.made_for is None else SIGN_IN_ENDED)

    async def refuse(self, code: int) -> None:
        if not self.closing:
            self.closing = True
            await self.close(code)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = dict(scope["headers"])
        if not guard.comes_from_this_site(headers):
            raise NotWelcome
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        session_key = cookies.get(settings.SESSION_COOKIE_NAME)
        query = QueryDict(scope["query_string"])
        self.made_for = query.get("user")
        self.sent = SentRegions() if "regions" in query else None
        route = scope["url_route"]["kwargs"]
        watcher = await in_thread(partial(Watcher, route, session_key, self.made_for))
        await self.accept()
        if guard.open_sockets[watcher.owner] >= guard.MOST_SOCKETS:
            await self.refuse(TOO_MANY_SOCKETS)
            return
        self.watcher, self.allowance = watcher, guard.Allowance()
        guard.open_sockets[watcher.owner] += 1
        SOCKETS.inc()
        self.groups = [watcher.group]
        await self.channel_layer.group_add(watcher.group, self.channel_name)
        await self.send_board(await in_thread(watcher.first_board))
        self.channel_layer.board_takers[self.channel_name] = self.take_board
        if "online" in query:
            self.seats = OnlineSeats(watcher)
            self.groups.append(self.seats.group)
            await self.channel_layer.group_add(self.seats.group, self.channel_name)
            self.seats.say(CAME)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.watcher is not None
        if not self.allowance.spend():
            await self.refuse(TOO_FAST)
        elif len((text_data or "").encode()) > guard.LARGEST_MESSAGE:  # it came in several frames
            await self.refuse(UNREADABLE)
        elif text_data and text_data.startswith("{"):
            await self.post(self.watcher, text_data)
        elif self.seats and text_data == "writing":
            if await in_thread(self.watcher.is_known_to_write):
                self.seats.say(WRITES)
        else:
            await self.beat(self.watcher, text_data or "")

    async def beat(self, watcher: Watcher, version: str) -> None:
        if board := await in_thread(partial(watcher.render_unless_at, version)):
            await self.send_board(board, whole=True)
        else:
            await self.answer({"now": time.time()})
        if self.seats and (news := self.seats.beat()):
            await self.answer(news)

    async def post(self, watcher: Watcher, text: str) -> None:
        try:
            post = msgspec.json.decode(text, type=Post)
        except (msgspec.DecodeError, RecursionError):
            await self.refuse(UNREADABLE)
            return
        data = QueryDict(mutable=True)
        for name, value in post.fields.items():
            data.setlist(name, [value] if isinstance(value, str) else value)
        answer = await write_in_thread(partial(watcher.post, post.form, data))
        if self.sending:  # so that the page has its new board when it hears the answer
            await self.sending
        await self.answer({"id": post.id, **answer})

    def take_board(self, event: Message) -> None:
        self.sending = asyncio.create_task(self.dispatch(event))

    async def board(self, event: Message) -> None:
        assert self.watcher is not None
        # Other programs may still send a whole board as "html".
        board = Board(event.get("version", 0), event.get("regions") or {ROOT: event["html"]})
        if sign_in := self.watcher.sign_in:
            await self.send_if_signed_in(sign_in, board)
        elif event.get("screen_link") == self.watcher.route["token"]:
            await self.send_board(board)
        else:
            raise NotWelcome

    async def send_if_signed_in(self, sign_in: SignIn, board: Board) -> None:
        try:
            await shared_checks.check(sign_in)
        except DatabaseError as error:  # the page's heartbeat makes up for it
            logger.warning("A board was held back: %r", error)
            return
        await (self.send_board(board) if sign_in.user else self.end_with_sign_in())

    async def online(self, event: Message) -> None:
        if self.seats and (news := self.seats.hear(event)):
            await self.answer(news)

    async def recheck(self, event: object = None) -> None:
        assert self.watcher is not None
        await self.send_board(await in_thread(self.watcher.render))

    async def send_board(self, board: Board, *, whole: bool = False) -> None:
        if not self.closing:
            await self.send(self.sent.push_for(board, whole=whole) if self.sent else board.html)

    async def answer(self, fields: dict[str, Any]) -> None:
        if not self.closing:
            await self.send(json.dumps(fields))
