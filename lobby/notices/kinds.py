"""Kinds of notice. The app that queues a kind says whether it is still true, and words it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from .models import Notice


@dataclass(frozen=True, kw_only=True)
class Item:
    """One thing to tell someone. A mail holds one item or several."""

    topic: str  # of two items on one topic, the earlier is told
    thread: str  # mails of one thread are shown together
    heading: str
    subject: str
    text: str
    action: str
    path: str
    detail: str = ""  # for a mail alone: a push may show on a locked phone
    due_at: datetime | None = None
    standing: bool = False  # true until it is acted on, so each day's digest repeats it
    skips_digest: bool = False  # by tomorrow it may be too late
    skips_night: bool = False  # someone has just asked for it, and is waiting
    #: In place of `path` in a chat app, whose own browser knows no one.
    chat_path: str = ""
    #: The language of its words, if that is not its reader's, as for a group or a stranger.
    language: str = ""


@dataclass(frozen=True)
class NotYet:
    """A notice is not due until then."""

    until: datetime


#: Each returns None for a notice that is no longer true.
KINDS: dict[str, Callable[[Notice], Item | NotYet | None]] = {}


class Refused(Exception):
    """A notice has failed, and trying again cannot help."""


class Deferred(Exception):
    """The server will not take this now. It may later, or once the admin has mended the cause."""


class Throttled(Exception):
    """A service must not be asked again before this moment. That is no failure."""

    def __init__(self, until: datetime) -> None:
        super().__init__(until)
        self.until = until


class Unwanted(Exception):
    """There is nowhere to send this, or its recipient has asked not to get it."""
