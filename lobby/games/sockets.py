"""A table's socket. It sends the whole board on connecting, and again whenever it changes."""

import json
import time
from collections.abc import Callable, Coroutine
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from .board import Boards
from .models import Game
from .push import group_of
from .table import ONLOOKER, Table, Viewer, table_at, table_on_screen

P = ParamSpec("P")
R = TypeVar("R")

NO_LONGER_WELCOME = 4403


def in_thread(function: Callable[P, R]) -> Callable[P, Coroutine[Any, Any, R]]:
    # By default every socket's database work would queue for one thread.
    return DatabaseSyncToAsync(function, thread_sensitive=False)


def comes_from_this_site(scope: Any) -> bool:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin, host = headers.get(b"origin", ""), headers.get(b"host", "")
    if origin == settings.SITE_URL:
        return True
    known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known_host and origin in (f"http://{host}", f"https://{host}")


def user_id_in(scope: Any) -> int | None:
    request = HttpRequest()
    session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(request).pk


class TableSocket(AsyncWebsocketConsumer):
    game_id: int
    seat_number: int | None

    async def connect(self) -> None:
        if not comes_from_this_site(self.scope) or not (group := await in_thread(self.group)()):
            await self.close()
            return
        # Listen before reading, so that no change falls between the two.
        self.groups = [group]
        await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.recheck()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """The heartbeat: a page says which version it shows."""
        if text_data == str(await in_thread(self.version)()):
            await self.send(json.dumps({"now": time.time()}))
        else:
            await self.recheck()

    async def board(self, event: dict[str, str]) -> None:
        await self.send(event["html"])

    async def recheck(self, event: object = None) -> None:
        if html := await in_thread(self.render)():
            await self.send(html)
        else:
            await self.close(NO_LONGER_WELCOME)

    def look(self) -> tuple[Table, Viewer] | None:
        """Reads the session afresh, since it may have ended while the socket was open."""
        scope: Any = self.scope
        route, viewer = scope["url_route"]["kwargs"], None
        if "token" in route:
            table, viewer = table_on_screen(route["token"]), ONLOOKER
        elif table := table_at(route["slug"]):
            viewer = table.viewer(user_id_in(scope))
        if not table or not viewer:
            return None
        self.game_id, self.seat_number = table.game.pk, viewer.number
        # A screen link can pass to the rematch, and that table has another group.
        is_same = not self.groups or self.groups == [group_of(self.game_id, viewer.user_id)]
        return (table, viewer) if is_same else None

    def group(self) -> str | None:
        found = self.look()
        return found and group_of(self.game_id, found[1].user_id)

    def render(self) -> str | None:
        found = self.look()
        return found and Boards(found[0], [found[1]]).render(found[1])

    def version(self) -> int | None:
        game = Game.objects.only("revision", "view_revisions").filter(pk=self.game_id).first()
        return game.version_for(self.seat_number) if game else None


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


routes: Any = [
    path("t/<slug:slug>/socket/", TableSocket.as_asgi()),  # type: ignore[arg-type]
    path("screen/<slug:token>/socket/", TableSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
application = CookieMiddleware(URLRouter(routes))
