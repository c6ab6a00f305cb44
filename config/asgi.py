import os
from typing import Any

import django

from .serving.handler import OneThreadHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
pages = OneThreadHandler()

from lobby.games.sockets.routing import application as sockets  # noqa: E402

from .jobs import background  # noqa: E402
from .serving.admission import Admission  # noqa: E402

in_turn = Admission(pages, sockets)


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.start()  # for servers other than ours: daphne has no lifespan events
    await in_turn(scope, receive, send)
