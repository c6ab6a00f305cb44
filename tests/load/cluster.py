"""The processes of a site, and the faults that can befall them."""

import asyncio
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from django.utils import timezone

from tests.support.processes import wait_until
from tests.support.services import Installation, Postgres, Redis
from tests.support.smtp import MailServer


class Mailbox(MailServer):
    """Can leave one sender hanging in the middle of a mail."""

    def __init__(self):
        super().__init__()
        self.arrivals = []
        self.stall, self.stalled, self.released = False, Event(), Event()

    async def handle_DATA(self, server, session, envelope):
        if self.stall:
            self.stall, self.stalled_port = False, session.peer[1]
            self.stalled.set()
            await asyncio.to_thread(self.released.wait)
            return "451 Not taken"
        answer = await super().handle_DATA(server, session, envelope)
        self.arrivals.append((timezone.now(), self.mails[-1]))
        return answer

    def stall_the_next_mail(self):
        self.stalled.clear()
        self.released.clear()
        self.stall = True


class SmallSite:
    """The default: one process and SQLite."""

    def __init__(self, folder, running, rng, **settings):
        self.running, self.rng = running, rng
        self.smtp = Mailbox()
        self.smtp.start()
        running.callback(self.smtp.stop)
        running.callback(self.smtp.released.set)
        self.site = Installation(folder, EMAIL_URL=self.smtp.url, TURN_MAIL_GRACE="0", **settings)
        self.webs = [running.enter_context(self.site.web())]
        self.senders = self.webs
        self.processes = list(self.webs)

    @property
    def faults(self):
        return [self.kill_web, self.kill_in_mid_mail, self.stop_smtp]

    def stay_down(self):
        time.sleep(self.rng.uniform(0.5, 2.5))

    def kill_web(self, make_mail):
        web = self.rng.choice(self.webs)
        make_mail()
        web.stop()
        self.stay_down()
        web.start()

    def kill_in_mid_mail(self, make_mail):
        self.smtp.stall_the_next_mail()
        make_mail()
        assert self.smtp.stalled.wait(120), "No mail was sent."
        sender = wait_until(lambda: [each for each in self.senders if self.is_mailing(each)])[0]
        sender.stop()
        self.smtp.released.set()
        self.stay_down()
        sender.start()

    def is_mailing(self, process):
        return True

    @contextmanager
    def sweep_stopped(self):
        self.webs[0].stop()
        yield
        self.webs[0].start()

    def stop_smtp(self, make_mail):
        self.smtp.stop()
        make_mail()
        time.sleep(3)
        self.smtp.start()


class LargeSite(SmallSite):
    """Two web processes, two workers and beat, on PostgreSQL and Redis."""

    def __init__(self, folder, running, rng):
        self.postgres, self.redis = (
            running.enter_context(Postgres()),
            running.enter_context(Redis()),
        )
        urls = {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        super().__init__(folder, running, rng, **urls)
        self.senders = [running.enter_context(self.site.process("worker")) for _ in range(2)]
        self.beats = [running.enter_context(self.site.process("beat")), self.site.process("beat")]
        running.callback(self.beats[1].stop)
        self.webs.append(running.enter_context(self.site.web()))
        self.processes = [*self.webs, *self.senders, *self.beats]

    @property
    def faults(self):
        mine = [self.restart_redis, self.flush_redis, self.restart_postgres, self.run_two_beats]
        return [*super().faults, *mine]

    def is_mailing(self, process):
        return self.smtp.stalled_port in local_ports_of(process.child.pid)

    def restart_redis(self, make_mail):
        make_mail()
        self.redis.stop()
        self.stay_down()
        self.redis.start()

    @contextmanager
    def sweep_stopped(self):
        """Players go on moving meanwhile."""
        self.redis.stop()
        yield
        self.redis.start()

    def flush_redis(self, make_mail):
        make_mail()
        for _ in range(5):
            self.redis.ask("FLUSHALL")
            time.sleep(0.3)

    def restart_postgres(self, make_mail):
        make_mail()
        self.stay_down()
        self.postgres.stop(self.rng.choice([signal.SIGINT, signal.SIGQUIT]))
        self.stay_down()
        self.postgres.start()

    def run_two_beats(self, make_mail):
        """Both stay up, through the faults that follow, until this comes round again."""
        self.beats.reverse()
        self.beats[0].stop()
        starts = self.beats[0].output.count("is starting")
        self.beats[0].start()
        wait_until(lambda: self.beats[0].output.count("is starting") > starts)
        make_mail()
        time.sleep(2)


def local_ports_of(pid):
    """The ports of a process's TCP connections, as Linux tells them."""
    held = set()
    for handle in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            held.add(str(handle.readlink()))
    rows = [line.split() for line in Path(f"/proc/{pid}/net/tcp").read_text().splitlines()[1:]]
    return {int(row[1].split(":")[1], 16) for row in rows if f"socket:[{row[9]}]" in held}
