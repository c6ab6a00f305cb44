"""What a page and the site say to each other. docs/architecture.md lists the messages."""

import json
import time
from functools import partial
from typing import Any, Literal

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict, parse_cookie

from ..metrics import SOCKETS
from . import guard
from .threads import in_thread, write_in_thread
from .watcher import NotWelcome, Watcher

UNREADABLE, NOT_WELCOME, TOO_MANY_SOCKETS, TOO_FAST = 4400, 4403, 4409, 4429


class Post(msgspec.Struct):
    id: int
    form: Literal["move", "say"]
    fields: dict[str, str]


class TableSocket(AsyncWebsocketConsumer):
    watcher: Watcher | None = None
    channel_layer: Any  # one of config.layers
    closing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # unlike disconnect(), this also runs after a fault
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
        except NotWelcome:
            await self.refuse(NOT_WELCOME)

    async def refuse(self, code: int) -> None:
        self.closing = True
        await self.close(code)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = dict(scope["headers"])
        if not guard.comes_from_this_site(headers):
            raise NotWelcome
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        session_key = cookies.get(settings.SESSION_COOKIE_NAME)
        watcher = await in_thread(partial(Watcher, scope["url_route"]["kwargs"], session_key))
        await self.accept()
        if guard.open_sockets[watcher.owner] >= guard.MOST_SOCKETS:
            await self.refuse(TOO_MANY_SOCKETS)
            return
        self.watcher, self.allowance = watcher, guard.Allowance()
        guard.open_sockets[watcher.owner] += 1
        SOCKETS.inc()
        # Listen before reading, so that no change falls between the two.
        self.groups = [watcher.group]
        await self.channel_layer.group_add(watcher.group, self.channel_name)
        await self.recheck()
        self.channel_layer.board_takers[self.channel_name] = self.dispatch

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.watcher is not None
        if not self.allowance.spend():
            await self.refuse(TOO_FAST)
        elif text_data and text_data.startswith("{"):
            await self.post(self.watcher, text_data)
        else:
            board = await in_thread(partial(self.watcher.board_unless_at, text_data or ""))
            await self.send(board or json.dumps({"now": time.time()}))

    async def post(self, watcher: Watcher, text: str) -> None:
        try:
            post = msgspec.json.decode(text, type=Post)
        except (msgspec.DecodeError, RecursionError):
            await self.refuse(UNREADABLE)
            return
        data = QueryDict(mutable=True)
        data.update(post.fields)
        answer = await write_in_thread(partial(watcher.post, post.form, data))
        await self.send(json.dumps({"id": post.id, **answer}))

    async def board(self, event: dict[str, str]) -> None:
        await self.send(event["html"])

    async def recheck(self, event: object = None) -> None:
        assert self.watcher is not None
        await self.send(await in_thread(self.watcher.board))
