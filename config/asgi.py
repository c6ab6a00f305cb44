import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from lobby.games.sockets import application as sockets  # noqa: E402

from . import background  # noqa: E402
from .admission import Admission  # noqa: E402

in_turn = Admission(pages, sockets)


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.start()  # for servers other than ours: daphne has no lifespan events
    await in_turn(scope, receive, send)
