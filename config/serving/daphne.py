"""Runs the site under daphne."""

import gc
import sys
from contextlib import suppress
from typing import Any

from daphne.http_protocol import HTTPFactory
from daphne.server import reactor
from django.conf import settings
from django.db import connections
from django.template.loader import get_template

from accounts.signin import first_admin
from lobby.games.sockets.guard import LARGEST_MESSAGE

from ..asgi import application
from ..jobs import background
from .admission import busy_page
from .backpressure import PacedServer
from .pacing import PacedRequest

LARGEST_SOCKET_MESSAGE = LARGEST_MESSAGE
# Daphne's limit on messages holds both ways, and a board with a full chat is over 64 KB.
LARGEST_BOARD = 1024 * 1024
OPEN_FILES = 65536


def greeting() -> str:
    lines = [f"Storytable is at {settings.SITE_URL}", f"Its data is in {settings.DATA_DIR}"]
    if link := first_admin.link():
        lines.append(f"To become the site's admin, open this one-time link: {link}")
    if not settings.HAS_SMTP:
        lines.append(
            "EMAIL_URL names no mail server, so mail is printed here instead of being sent."
        )
    if settings.REDIS_URL:
        lines.append("REDIS_URL is set: deadlines and mail need the commands worker and beat.")
    return "\n".join(lines)


class CappedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = PacedRequest
        return protocol


class SiteServer(PacedServer):
    greeting = ""
    failure: str | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        port.factory = CappedFactory(self)  # daphne has no setting for this
        port.factory.doStart()
        reactor.callLater(0, background.start)  # once the server's own event loop runs
        print(self.greeting, flush=True)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


def allow_many_sockets() -> None:
    """Raise the limit on open files, which is often only 1,024. Each socket is one."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def warm_up() -> None:
    """Load what the first page needs now, since after a restart it comes with a crowd."""
    busy_page()  # and with it the routes, the base template and the static files' version
    get_template("games/table/table.html")
    get_template("games/board/frame.jinja", using="jinja2")


def run(host: str, port: int) -> None:
    allow_many_sockets()
    interface = host.replace(":", r"\:")
    server = SiteServer(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
        websocket_timeout=-1,  # htmx does not reconnect after daphne's daily close
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE,
        websocket_max_message_size=LARGEST_BOARD,
        websocket_handshake_timeout=20,
    )
    server.greeting = greeting()
    warm_up()
    connections.close_all()
    # Collections would otherwise walk all of Django and every open socket, in mid-move.
    gc.freeze()
    gc.set_threshold(20_000)
    server.run()
    if server.failure:
        sys.exit(f"Storytable cannot start. {server.failure} Try another --port or --host.")
