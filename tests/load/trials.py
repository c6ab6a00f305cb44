"""The faults that bring tables of their own, and check what became of them."""

import asyncio
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import cycle

from django.utils import timezone

from config.benchmarks._client import Server
from config.benchmarks._pages import Browser, OpenPage
from config.benchmarks.restart import all_have_boards
from lobby.games.deadlines import outage
from lobby.games.models import Timer
from tests.support.processes import wait_until
from tests.support.sounds import draft_slot, listen_to, recorded
from tests.support.tables import client_of
from tests.support.visitor import Visitor

from . import audit

LONG_OUTAGE = outage.OUTAGE + timedelta(seconds=3)
MOST_THREADS = 100
SECONDS_RECORDED = 10


def session_of(user):
    return client_of(user).session.session_key


class Trials:
    def __init__(self, round_, new_party):
        self.cluster, self.options, self.problems = round_.cluster, round_.options, round_.problems
        self.new_party, self.idle_seats = new_party, []

    @property
    def faults(self):
        return [self.long_outage, self.upload_recordings, self.restart_under_a_crowd]

    def long_outage(self, make_mail):
        """A deadline falls in the middle of it, and must be given its time back."""
        party, left = self.new_party("factum", 4, slow=False), timedelta(seconds=25)
        wait_until(outage.sweep_is_alive)
        with self.cluster.sweep_stopped():
            due = timezone.now() + left
            Timer.objects.filter(game=party.id).update(due_at=due)
            time.sleep(LONG_OUTAGE.total_seconds())
            if outage.sweep_is_alive():
                self.problems.append("The sweep did not stop.")
        wait_until(outage.sweep_is_alive, 120)
        timers = Timer.objects.filter(game=party.id, due_at__gte=due + LONG_OUTAGE)
        if audit.deadlines_acted_on([party.id]).exists() or not timers.exists():
            self.problems.append("A deadline was not given back the time of a long outage.")
        make_mail()

    def upload_recordings(self, make_mail):
        """All at once, while the other tables play on."""
        parties = [self.new_party("factum", 4, slow=True) for _ in range(self.options.uploads // 4)]
        urls, sound = (
            cycle(web.url for web in self.cluster.webs),
            recorded(seconds=SECONDS_RECORDED),
        )
        takes = [
            (Visitor(next(urls), session_of(user)), party.url, draft_slot(party, seat))
            for party in parties
            for seat, user in enumerate(party.users)
        ]

        def upload(take):
            visitor, table, slot = take
            answer = visitor.post(f"{table}recordings/", {"slot": slot}, files={"sound": sound})
            if answer.status_code != 200:
                return f"A recording was answered {answer.status_code}."
            heard = visitor.get(f"{table}recordings/{answer.json()['recording']}.mp3")
            if round(listen_to(heard.content)[0]) != SECONDS_RECORDED:
                return "A recording did not come back whole."
            return None

        make_mail()
        with ThreadPoolExecutor(len(takes)) as threads:
            self.problems.extend(filter(None, threads.map(upload, takes)))

    def restart_under_a_crowd(self, make_mail):
        while len(self.idle_seats) < self.options.crowd:
            party = self.new_party("factum", 10, slow=False)
            self.idle_seats += [(party.url, session_of(user)) for user in party.users]
        make_mail()
        asyncio.run(self.restart(self.cluster.rng.choice(self.cluster.webs)))

    async def restart(self, web):
        pages = [OpenPage(web.port, *seat, Counter()) for seat in self.idle_seats]
        tasks = [asyncio.create_task(page.stay_open()) for page in pages]
        try:
            await asyncio.wait_for(all_have_boards(pages), 120)
            web.stop()
            await asyncio.to_thread(web.start)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.load_pages_until_back(web, pages), 120)
            if missing := sum(not page.board_at for page in pages):
                self.problems.append(f"{missing} pages had no board after a restart.")
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def load_pages_until_back(self, web, pages):
        (path, session), server = self.idle_seats[0], Server(web.child.pid, web.port)
        browser = Browser(web.port, session)
        while not all(page.board_at for page in pages):
            if (status := await browser.get(path)) != 200:
                self.problems.append(f"A page was answered {status} in the crowd.")
            if (threads := server.threads()) > MOST_THREADS:
                self.problems.append(f"The crowd made {threads} threads.")
            browser.close()
            await asyncio.sleep(0.5)
