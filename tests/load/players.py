"""Scripted players. Each knows only what its page has been sent, and behaves as the page does."""

import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from requests import RequestException
from websockets.exceptions import WebSocketException

from tests.support.visitor import Visitor, is_over, pick_move, version_of

PATIENCE = 6
ANSWERS = (200, 409, 422)


@dataclass
class Sent:
    """A form that was posted, and the status of each try. None is no answer."""

    table: str
    user_id: int
    fields: dict
    statuses: list


class Page:
    def __init__(self, crowd, table, user_id, session_key, rng):
        self.crowd, self.table, self.user_id, self.rng = crowd, table, user_id, rng
        self.visitor, self.listener = (Visitor(crowd.urls[0], session_key) for _ in range(2))
        self.html, self.lock, self.closed, self.is_connected = "", Lock(), Event(), False
        self.socket, self.replies, self.ids = None, SimpleQueue(), count(1)
        Thread(target=self.keep_listening, daemon=True).start()

    @property
    def version(self):
        return version_of(self.html)

    def show(self, html):
        with self.lock:
            if version_of(html) >= max(self.version, 0):
                self.html = html

    def keep_listening(self):
        while not self.closed.is_set():
            self.listener.url = self.rng.choice(self.crowd.urls)
            try:
                with self.listener.socket(self.table, ping_interval=None) as socket:
                    self.socket = socket
                    self.listen(socket)
            except (OSError, WebSocketException):
                self.crowd.counts["sockets reopened"] += self.is_connected
            self.is_connected = False
            self.replies.put(None)
            self.closed.wait(0.5)

    def listen(self, socket):
        beat_at, answer_by = time.monotonic() + self.crowd.heartbeat, None
        while not self.closed.is_set():
            try:
                self.hear(socket.recv(timeout=0.5))
                self.is_connected, answer_by = True, None
            except TimeoutError:
                if answer_by and time.monotonic() > answer_by:
                    raise
            if time.monotonic() > beat_at:
                socket.send(str(self.version))
                beat_at = time.monotonic() + self.crowd.heartbeat
                answer_by = answer_by or time.monotonic() + PATIENCE

    def hear(self, message):
        if not message.startswith("{"):
            self.show(message)
        elif "id" in (reply := json.loads(message)):
            self.replies.put(reply)

    def by_socket(self, action, fields):
        number = next(self.ids)
        while not self.replies.empty():
            self.replies.get()
        with suppress(OSError, WebSocketException, Empty):
            self.socket.send(json.dumps({"id": number, "form": "move", "fields": fields}))
            while reply := self.replies.get(timeout=PATIENCE):
                if reply["id"] == number:
                    self.catch_up_to(reply["version"])
                    return reply["status"]
        return None

    def catch_up_to(self, version):
        ask_at = time.monotonic() + 0.3
        while self.version < version and time.monotonic() < ask_at:
            time.sleep(0.01)
        if self.version < version:
            with suppress(OSError, WebSocketException):
                self.socket.send(str(self.version))

    def by_post(self, action, fields):
        self.visitor.url = self.rng.choice(self.crowd.urls)
        try:
            answer = self.visitor.post(action, fields, {"HX-Request": "true"})
        except RequestException:
            return None
        self.show(answer.text)
        return answer.status_code

    def press(self, action, fields):
        """As a player who presses again until the site answers, and now and then twice.

        Half the moves try the socket first. What it does not answer goes again by POST.
        """
        sent, is_move = Sent(self.table, self.user_id, fields, []), action.endswith("/move/")
        if is_move:
            self.crowd.sent.append(sent)
        send = self.by_post
        if is_move and self.is_connected and self.rng.random() < 0.5:
            send = self.by_socket
        answers_wanted = 2 if self.rng.random() < 0.05 else 1
        while sum(status in ANSWERS for status in sent.statuses) < answers_wanted:
            sent.statuses.append(status := send(action, fields))
            self.crowd.counts[f"{send.__name__} {status}"] += 1
            self.crowd.moves += is_move and status == 200
            send = self.by_post
            if status not in ANSWERS:
                assert status in (None, 503), f"{action} answered {status}"
                time.sleep(0.3)


class Crowd:
    """Tables that play on. A table that has finished makes way for a new one."""

    def __init__(self, urls, heartbeat):
        self.urls, self.heartbeat = urls, heartbeat
        self.sent, self.moves, self.counts = [], 0, Counter()
        self.tables, self.errors = [], []
        self.playing = Event()

    def add(self, pages, rng):
        table = PlayingTable(self, pages, rng)
        self.tables.append(table)
        table.start()

    def hush(self):
        """Returns when no one is in the middle of a move."""
        self.playing.clear()
        for table in self.tables:
            with table.moving:
                pass


class PlayingTable(Thread):
    def __init__(self, crowd, pages, rng):
        super().__init__(daemon=True)
        self.crowd, self.pages, self.rng, self.moving = crowd, pages, rng, Lock()

    @property
    def is_over(self):
        return all(is_over(page.html) for page in self.pages)

    def run(self):
        try:
            while self.crowd.playing.wait() and not self.is_over:
                with self.moving:
                    moved = self.crowd.playing.is_set() and self.move()
                if not moved:
                    time.sleep(0.03)
        except Exception as error:
            self.crowd.errors.append(repr(error))

    def move(self):
        for page in self.rng.sample(self.pages, len(self.pages)):
            has_something = 'data-my-turn="1"' in page.html or 'id="back"' in page.html
            if has_something and (move := pick_move(page.html, self.rng)):
                page.press(*move)
                return True
        return False
