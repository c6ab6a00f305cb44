"""Starts on a crowd's handshakes and polls one at a time, so that the event loop keeps turning.

A page needs a dozen turns of the loop. If each turn took on all that had come since the last, a
page would take as long as the whole crowd.
"""

import asyncio
from collections import deque

from .body_limit import CappedRequest


class PacedRequest(CappedRequest):
    line: deque["PacedRequest"] = deque()

    def process(self) -> None:
        has = self.requestHeaders.hasHeader
        is_poll = self.method == b"GET" and has(b"HX-Trigger") and not has(b"HX-Trigger-Name")
        if not (is_poll or has(b"Upgrade")):
            super().process()
            return
        self.line.append(self)
        if len(self.line) == 1:
            asyncio.get_running_loop().call_soon(self.take_next)

    @classmethod
    def take_next(cls) -> None:
        request = cls.line.popleft()
        if cls.line:
            asyncio.get_running_loop().call_soon(cls.take_next)
        if request.channel is not None:  # or its client has given up
            super(PacedRequest, request).process()
