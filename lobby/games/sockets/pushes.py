"""Turns each board into a push that holds only the regions which its socket has not been sent.

This takes the place of deflate, which would let a player who can see the length of another's
messages test guesses at their cards, by typing them in the chat. A region is left out only if all
of it is unchanged, so what someone types is never matched against anything else.
"""

import msgspec

from ..board.assembly import Board


class Push(msgspec.Struct):
    """The message that regions.js reads."""

    version: int
    #: The version that it builds on. None for a whole board.
    base: int | None
    #: The HTML of each region that has changed, and None for one that has gone.
    regions: dict[str, str | None]


class SentRegions:
    """Remembers what one socket was last sent."""

    def __init__(self) -> None:
        self.version: int | None = None
        self.hashes: dict[str, int] = {}  # the HTML itself would be 13 KB a socket

    def push_for(self, board: Board, *, whole: bool = False) -> str:
        base, sent = (None, {}) if whole else (self.version, self.hashes)
        self.version = board.version
        self.hashes = {name: hash(html) for name, html in board.regions.items()}
        changed = {n: html for n, html in board.regions.items() if sent.get(n) != self.hashes[n]}
        gone = dict.fromkeys(sent.keys() - board.regions.keys())
        return msgspec.json.encode(Push(board.version, base, changed | gone)).decode()
