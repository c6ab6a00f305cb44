"""An answer to a page that is going away."""

import subprocess
import sys

# In a process of its own, since Daphne installs a reactor when it is imported.
SEND_TO_A_CLOSING_SOCKET = """
import asyncio
from config.serving.backpressure import PacedServer
from daphne.ws_protocol import WebSocketProtocol

server, socket = PacedServer(None, endpoints=["tcp:0"]), WebSocketProtocol()
socket.state, server.connections = socket.STATE_CLOSING, {socket: {}}
asyncio.run(server.handle_reply(socket, {"type": "websocket.send", "text": "{}"}))
"""


def test_a_message_to_a_socket_that_is_closing_is_dropped_without_an_error():
    done = subprocess.run([sys.executable, "-c", SEND_TO_A_CLOSING_SOCKET], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
