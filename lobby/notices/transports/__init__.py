"""The ways in which a notice reaches someone. An app adds one with `register`, in its `ready()`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from accounts.models import User

from ..kinds import Item
from ..models import CHANNEL_LABELS, Notice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Transport:
    """One way to send notices. The outbox gives it quiet hours, retries and a job of its own."""

    #: Stored in `Notice.channel`, so it never changes. At most 16 characters.
    channel: str
    label: StrOrPromise
    job: str
    #: Sends one message. It may raise `Deferred`, `Refused` or `Unwanted`, of `..kinds`.
    send_items: Callable[[Notice, Sequence[Item]], None]
    #: Which of these users' ids get a copy of each notice by it. Mail is always queued.
    subscribers: Callable[[Collection[int]], Collection[int]] = lambda user_ids: ()
    #: Whether it can tell this user that it is their turn.
    reaches: Callable[[User], bool]


TRANSPORTS: dict[str, Transport] = {}


def register(transport: Transport) -> None:
    TRANSPORTS[transport.channel] = transport
    CHANNEL_LABELS[transport.channel] = transport.label
