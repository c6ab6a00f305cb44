"""A party whose moves go through a running server, so that open pages are sent them."""

import requests
from django.conf import settings
from msgspec.structs import asdict

from .tables import Party

TOKEN = "t" * 32


class ServedParty(Party):
    def __init__(self, site, *args, **fields):
        self.site = site
        super().__init__(*args, **fields)

    def post(self, seat, path, /, **fields):
        session = self.client(seat).cookies[settings.SESSION_COOKIE_NAME].value
        with requests.Session() as http:
            http.trust_env = False
            return http.post(
                f"{self.site.url}{self.url}{path}/",
                data=fields | {"csrfmiddlewaretoken": TOKEN, "sound": None},
                files={"sound": fields["sound"]} if "sound" in fields else None,
                cookies={settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: TOKEN},
                allow_redirects=False,
            )

    def play(self, seat, move, text=None):
        kind = "claim_and_tell" if move.kind == "claim" and text else move.kind
        answer = self.post(seat, "move", **asdict(move) | {"move": kind, "text": text})
        assert answer.status_code == 302, move
