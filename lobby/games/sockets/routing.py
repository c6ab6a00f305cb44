"""The addresses of the site's WebSockets."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from .consumer import TableSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


table_socket: Any = TableSocket.as_asgi()
no_such_socket: Any = NoSuchSocket.as_asgi()
routes: Any = [
    path("t/<slug:slug>/socket/", table_socket),
    path("screen/<slug:token>/socket/", table_socket),
    re_path("", no_such_socket),
]
application = URLRouter(routes)
