"""Who has a table's page open, and whether its teller is writing. None of it is stored.

Each socket tells the table's others when it comes and goes, and answers one that has just come.
It also repeats itself now and then, so that the sockets of a process that died are forgotten.
"""

import time
from typing import Any
from uuid import uuid4

from . import broadcast
from .layers import Message
from .watcher import Watcher

# Seconds. A page sends a heartbeat every 20, or every 60 from a hidden tab.
REPEAT_AFTER, FORGET_AFTER = 50, 150
#: A socket hears of the others only this long after its access was last checked.
TRUSTED_FOR = 45
CAME, STAYS, WRITES, LEFT = "came", "stays", "writes", "left"


class OnlineSeats:
    """What one socket knows of the table's other sockets."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher, self.name = watcher, uuid4().hex
        self.group = f"online.{watcher.game_id}"
        #: By socket: its seat's id, and when it was last heard from.
        self.sockets: dict[str, tuple[int, float]] = {}
        self.reported: list[int] | None = None
        self.repeated_at = self.checked_at = time.monotonic()

    def say(self, what: str, group: str = "") -> None:
        if self.watcher.seat_id is None and what != CAME:  # a screen only asks
            return
        sender = {"socket": self.name, "seat": self.watcher.seat_id, "group": self.watcher.group}
        broadcast.send({group or self.group: {"type": "online", "what": what, **sender}})

    def hear(self, event: Message) -> dict[str, Any] | None:
        """Take note of another socket's message. Returns what to tell the page, if anything."""
        if event["what"] == CAME and event["socket"] != self.name:
            self.say(STAYS, event["group"])
        if event["what"] == LEFT:
            self.sockets.pop(event["socket"], None)
        elif event["seat"] is not None:
            self.sockets[event["socket"]] = (event["seat"], time.monotonic())
        return self.report(writing=event["seat"] if event["what"] == WRITES else None)

    def beat(self) -> dict[str, Any] | None:
        """Call this when a heartbeat has shown that the socket may still see its table."""
        now = self.checked_at = time.monotonic()
        if now - self.repeated_at > REPEAT_AFTER:
            self.repeated_at = now
            self.say(STAYS)
        return self.report()

    def report(self, writing: int | None = None) -> dict[str, Any] | None:
        now = time.monotonic()
        self.sockets = {name: s for name, s in self.sockets.items() if now - s[1] < FORGET_AFTER}
        online = sorted({seat for seat, _heard_at in self.sockets.values()})
        if now - self.checked_at > TRUSTED_FOR or (online == self.reported and writing is None):
            return None
        self.reported = online
        return {"online": online, "writing": writing}
