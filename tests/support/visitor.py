"""A player with no browser: real forms over HTTP, and a real socket."""

import csv
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

import requests
from websockets.sync.client import connect

from .processes import ROOT

PASSWORD = "a long way from home"
STORY = "The marmalade was never found."
with (ROOT / "storiez/cards/cards.csv").open(encoding="utf-8") as rows:
    SUBJECTS = [row["name"] for row in csv.DictReader(rows) if row["file"].startswith("subject")]


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)
    radios: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)


class Forms(HTMLParser):
    """The forms that a page posts, filled in as a browser would find them."""

    def __init__(self, html):
        super().__init__()
        self.found, self.form, self.select = [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value, kind = has.get("name"), has.get("value") or "", has.get("type")
        if tag == "form" and has.get("method") == "post":
            self.form = Form(has.get("action") or "")
            self.found.append(self.form)
        elif not self.form or "disabled" in has or kind in ("button", "file"):
            return
        elif tag == "button" and "formaction" not in has:
            self.form.buttons.append(has)
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in has or self.select not in self.form.fields):
            self.form.fields[self.select] = value
        elif tag in ("input", "textarea") and name:
            if kind == "radio":
                self.form.radios.setdefault(name, []).append(value)
            if kind == "checkbox" and "checked" in has:  # several may share a name
                self.form.fields.setdefault(name, []).append(value or "on")
            elif kind not in ("radio", "checkbox") or "checked" in has:
                self.form.fields[name] = value

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def version_of(html):
    found = re.search(r'data-version="(\d+)"', html)
    return int(found[1]) if found else -1


def is_over(html):
    return "record.json" in html


def pick_move(html, rng):
    """Where to post and what, for a press that this board asks of its player. None if none."""
    forms = Forms(html).found
    if back := [form for form in forms if form.action.endswith("/back/")]:
        return back[0].action, back[0].fields
    presses = [
        (form, button)
        for form in forms
        if form.action.endswith("/move/")
        for button in form.buttons
        if "primary" in (button.get("class") or "") or button.get("value") in ("end", "hand_in")
    ]
    if not presses or 'data-my-turn="1"' not in html:
        return None
    form, button = rng.choice(presses)
    face_down = [name for name in SUBJECTS if f'">{name}' not in html]
    typed = {"text": f"{STORY} {rng.random()}", "name": rng.choice(face_down)}
    fields = {name: typed.get(name, value) for name, value in form.fields.items()}
    fields |= {name: rng.choice(values) for name, values in form.radios.items()}
    if "name" in button:
        fields[button["name"]] = button["value"]
    return form.action, fields


class Visitor:
    def __init__(self, url, session_key=None):
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy
        if session_key:
            for name, value in {"sessionid": session_key, "csrftoken": "c" * 32}.items():
                self.http.cookies.set(name, value, domain="127.0.0.1")

    def get(self, path, **options):
        return self.http.get(urljoin(self.url, path), timeout=60, **options)

    def post(self, path, fields=None, headers=None, **options):
        token = self.http.cookies.get("csrftoken")
        headers = {"X-CSRFToken": token, "Origin": self.url, **(headers or {})}
        return self.http.post(
            urljoin(self.url, path), fields, headers=headers, timeout=60, **options
        )

    def fill_in(self, path, having="", **fields):
        """Open a page, and send the first of its forms whose action or fields have this word."""
        page = self.get(path)
        assert page.status_code == 200, (path, page.status_code)
        form = next(f for f in Forms(page.text).found if having in f.action or having in f.fields)
        answer = self.post(urljoin(page.url, form.action), form.fields | fields)
        assert answer.history, f"{path} did not accept the form: {answer.text}"
        return answer

    def sign_up(self, name):
        fields = {"name": name, "email": f"{name.lower()}@example.org", "password1": PASSWORD}
        self.fill_in("/accounts/signup/", "password1", **fields)
        return self

    def socket(self, table, **options):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies)
        return connect(
            urljoin(self.url, f"{table}socket/").replace("http", "ws", 1),
            origin=self.url,
            additional_headers={"Cookie": cookies},
            **{"proxy": None, "open_timeout": 30, "close_timeout": 1, **options},
        )


def board_from(socket, version=0):
    """The first board that is at least this new. No heartbeat is sent, so it was pushed."""
    while version_of(html := socket.recv(timeout=60)) < version:
        pass
    return html


@dataclass
class Friends:
    table: str
    players: list
    invitation: str = ""

    @classmethod
    def gather(cls, url, game="factum", players=4, visitor=Visitor, **options):
        """A host signs up, guests follow the link, and the game starts."""
        host = visitor(url).sign_up("Ana")
        page = host.fill_in(f"/new/{game}/", "max_seats", **options)
        table = re.search(r"/t/\w+/", page.url)[0]
        invitation = re.search(r"/join/\w{22}/", page.text)[0]
        guests = [visitor(url) for _ in range(players - 1)]
        for number, guest in enumerate(guests):
            guest.fill_in(invitation, "name", name=f"Guest {number}")
        host.fill_in(table, "/start/")
        return cls(table, [host, *guests], invitation)

    def versions(self):
        return [version_of(player.get(self.table).text) for player in self.players]

    def choices(self):
        """What each player's forms hold: the step that the game is at, and their cards."""
        pages = [Forms(player.get(self.table).text).found for player in self.players]
        return [[(f.action, f.radios, f.fields.get("step")) for f in forms] for forms in pages]

    def move(self, rng):
        """One move by someone who is awaited. False once the game is over."""
        for player in rng.sample(self.players, len(self.players)):
            html = player.get(self.table, headers={"HX-Request": "true"}).text
            if is_over(html):
                return False
            if move := pick_move(html, rng):
                answer = player.post(*move, headers={"HX-Request": "true"})
                assert answer.status_code == 200, (move, answer.status_code)
                return True
        raise AssertionError(f"No one has a move to make: {html}")

    def play_out(self, rng):
        while self.move(rng):
            pass
        return self.players[0].get(f"{self.table}record.json").json()
