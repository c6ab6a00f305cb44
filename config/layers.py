"""The channel layer of a site that runs as one process."""

import time

from channels.layers import InMemoryChannelLayer

TEN_YEARS = 10 * 365 * 24 * 3600


class MemoryLayer(InMemoryChannelLayer):
    def __init__(self) -> None:
        # By default a socket falls out of its groups after a day.
        super().__init__(group_expiry=TEN_YEARS)
        self.cleaned_at = 0.0

    def _clean_expired(self) -> None:
        # The base class scans every channel on each send and receive.
        if time.monotonic() - self.cleaned_at > 1:
            self.cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
