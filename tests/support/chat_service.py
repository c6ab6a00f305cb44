"""A stand-in for Discord, Slack, Telegram and ntfy at once: HTTPS on loopback."""

import json
from http.server import BaseHTTPRequestHandler

from lobby.notices import outbox

from .push_service import LoopbackHttps

BOT_TOKEN = "123:bots-secret"
PATHS = {
    "discord": "/api/webhooks/1/hooks-secret",
    "slack": "/services/T/B/secret",
    "ntfy": "/topic",
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, sent = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, answer = 200, {}, {"ok": True}
        if self.path.endswith("/getUpdates"):
            answer["result"] = [u for u in server.updates if u["update_id"] >= sent["offset"]]
        else:
            server.requests.append((self.path, sent))
            if server.answers:
                status, headers, answer = server.answers.pop(0)
        body = json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class ChatService(LoopbackHttps):
    def __init__(self, folder):
        #: The path and JSON of each message, the next answers if not 200, and the bot's inbox.
        self.requests, self.answers, self.updates = [], [], []
        super().__init__(folder, Handler)

    @property
    def environment(self):
        return {
            "WEBHOOK_HOSTS": self.host,
            "TELEGRAM_API": f"https://{self.host}",
            "TELEGRAM_BOT_TOKEN": BOT_TOKEN,
            "TELEGRAM_BOT_NAME": "table_bot",
            "REQUESTS_CA_BUNDLE": str(self.certificate),
            "NO_PROXY": "127.0.0.1",
        }

    def address(self, service):
        return f"https://{self.host}{PATHS[service]}"

    def texts(self):
        """Take the messages so far, as their readers see them."""
        taken, self.requests[:] = self.requests[:], []
        said = (sent.get("content") or sent.get("text") or sent["message"] for _path, sent in taken)
        return [text.replace("\u2060", "") for text in said]

    def delivered(self, clock, **wait):
        clock.jump(**wait or {"minutes": 2})
        outbox.deliver()
        return self.texts()
