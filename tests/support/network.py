"""The network between a test's browsers and its site: a good one, or a phone's with poor signal."""

import asyncio
import time
from contextlib import suppress
from threading import Thread

import pytest

from .browser import loaded
from .processes import Site, free_port

LATENCY_SECONDS, CUT_SECONDS, BETWEEN_TAPS_MS = 0.4, 5, 150
on_both_networks = pytest.mark.parametrize("network", ["good", "bad"], indirect=True)
on_a_bad_network = pytest.mark.parametrize("network", ["bad"], indirect=True)


class GoodNetwork:
    """Its players tap once, and it is never cut."""

    is_bad = False

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def to_a_new_site(self):
        return Site()

    def cut(self, answers_only=False):
        pass

    def tap(self, control):
        loaded(control).click()


class BadNetwork:
    """A proxy on loopback that delays every byte, sockets' too. Its players tap twice."""

    is_bad = True

    def __init__(self):
        self.port, self.site_port = free_port(), None
        self.silent_until = {"up": 0, "down": 0}
        self.thread = Thread(target=lambda: asyncio.run(self.serve()))
        self.is_closed = False

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *exception):
        self.is_closed = True
        self.thread.join()

    def to_a_new_site(self):
        url = f"http://127.0.0.1:{self.port}"
        site = Site(SITE_URL=url)
        self.site_port, site.url = site.port, url
        return site

    def cut(self, answers_only=False):
        """Nothing gets through for five seconds, and then it all does, as when a signal returns."""
        for direction in ["down"] if answers_only else ["up", "down"]:
            self.silent_until[direction] = time.monotonic() + CUT_SECONDS

    def tap(self, control):
        loaded(control).click(trial=True)  # scrolls to it, and waits until it can be pressed
        # By script, since Playwright would hold the second tap until the next page had come.
        control.evaluate(
            """(control, pause) => {
                const { x, y, width, height } = control.getBoundingClientRect();
                const tap = () => document.elementFromPoint(x + width / 2, y + height / 2)?.click();
                setTimeout(tap);
                setTimeout(tap, pause);
            }""",
            BETWEEN_TAPS_MS,
        )

    async def serve(self):
        server = await asyncio.start_server(self.connect, "127.0.0.1", self.port)
        while not self.is_closed:
            await asyncio.sleep(0.05)
        server.close()

    async def connect(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            from_site, to_site = await asyncio.open_connection("127.0.0.1", self.site_port)
            await asyncio.gather(
                self.carry(from_browser, to_site, "up"), self.carry(from_site, to_browser, "down")
            )
        to_browser.close()

    async def carry(self, reader, writer, direction):
        on_its_way = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(65536):
                    on_its_way.put_nowait((time.monotonic() + LATENCY_SECONDS / 2, data))
            on_its_way.put_nowait((0, b""))

        taking = asyncio.create_task(take())
        try:
            while (item := await on_its_way.get())[1]:
                while (wait := max(item[0], self.silent_until[direction]) - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                writer.write(item[1])
                await writer.drain()
        finally:
            taking.cancel()
            writer.close()
