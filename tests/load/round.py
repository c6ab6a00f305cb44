"""Plays games while faults strike, and then checks that nothing was lost."""

import time
from collections import Counter
from datetime import time as clock_time
from datetime import timedelta
from functools import partial
from itertools import count, cycle
from random import Random
from statistics import median

from django.db import DatabaseError, connection
from django.utils import timezone

from lobby.games.models import Game, Timer
from lobby.games.transaction.submit import submit
from lobby.notices.outbox import pending
from tests.support.processes import wait_until
from tests.support.tables import NAMES, Party, client_of, person
from tests.support.visitor import STORY

from . import audit
from .players import Crowd, Page
from .trials import Trials

SHAPES = [("factum", 4, False), ("storiez", 3, True), ("factum", 5, True), ("storiez", 2, False)]


def new_party(kind, players, slow):
    never_asleep = {"quiet_from": clock_time(0), "quiet_until": clock_time(0)}
    users = [person(name, **never_asleep) for name in NAMES[:players]]
    return Party(kind, users, slow=slow, period=timedelta(hours=1), seed=f"seed {users[0].pk}")


def database_answers():
    connection.close()
    try:
        return Game.objects.exists()
    except DatabaseError:
        return False


class Round:
    def __init__(self, cluster, options):
        self.cluster, self.options, self.rng = cluster, options, Random(options.seed)
        self.crowd = Crowd([web.url for web in cluster.webs], options.heartbeat)
        self.shapes, self.witnesses, self.problems = cycle(SHAPES), [], []
        self.faults, self.catch_ups, self.mails_checked = Counter(), {}, 0

    @property
    def pages(self):
        return [page for table in self.crowd.tables for page in table.pages]

    def seat_tables(self):
        for table in [table for table in self.crowd.tables if table.is_over]:
            self.crowd.tables.remove(table)
            for page in table.pages:
                page.closed.set()
        while len(self.crowd.tables) < self.options.tables:
            party = new_party(*next(self.shapes))
            pages = [
                Page(
                    self.crowd, party.url, user.pk, client_of(user).session.session_key, self.fork()
                )
                for user in party.users
            ]
            self.crowd.add(pages, self.fork())

    def fork(self):
        return Random(self.rng.random())

    def play_until(self, moves):
        self.crowd.playing.set()
        made, made_at = -1, 0
        while self.crowd.moves < moves:
            if self.crowd.moves > made:
                made, made_at = self.crowd.moves, time.monotonic()
            assert time.monotonic() - made_at < 90, "No one has been able to move for 90 s."
            assert not self.crowd.errors, self.crowd.errors
            self.seat_tables()
            time.sleep(0.1)

    def make_mail(self):
        """A table where no one moves, so that its mail stays true, with a deadline a moment away.

        One of the tables in play has its deadline brought forward too, to race with its moves.
        """
        witness = new_party("factum", 4, slow=True)
        self.witnesses.append(witness.id)
        slug = self.rng.choice(self.crowd.tables).pages[0].table.split("/")[2]
        soon = timezone.now() + timedelta(seconds=self.rng.uniform(0.5, 3))
        submit(witness.id, partial(bring_forward, to=soon))
        submit(Game.objects.get(slug=slug).pk, partial(bring_forward, to=timezone.now()))

    def strike(self, fault):
        name, errors = fault.__name__, self.crowd.counts["by_post 503"]
        fault(self.make_mail)
        self.faults[name] += 1
        back_at = time.monotonic()
        wait_until(database_answers)
        self.crowd.hush()
        wait_until(lambda: not audit.pages_behind(self.pages), 90)
        print(f"{self.crowd.moves} moves, {self.faults.total()} faults: {name}", flush=True)
        self.catch_ups.setdefault(name, []).append(time.monotonic() - back_at)
        if name != "restart_postgres" and self.crowd.counts["by_post 503"] > errors:
            self.problems.append(f"A move was answered 503 during {name}.")

    def settle(self):
        """Wait for the deadlines that have passed, and for the mail that is still true."""
        self.crowd.hush()
        give_up = time.monotonic() + self.options.patience
        while True:
            is_swept = not Timer.objects.filter(due_at__lt=ago(seconds=-5)).exists()
            notices = audit.turns_to_be_told()
            missing = list(audit.missing_mails(list(self.cluster.smtp.arrivals), notices))
            if (is_swept and not missing) or time.monotonic() > give_up:
                break
            if self.options.hurry:
                pending().filter(ready_at__lt=ago(seconds=5)).update(send_after=ago(seconds=0))
            time.sleep(2)
        self.mails_checked = len(notices)
        self.problems += missing

    def run(self):
        began, options = time.monotonic(), self.options
        kinds = [*self.cluster.faults, *Trials(self, new_party).faults]
        faults = (fault for _ in count() for fault in self.rng.sample(kinds, len(kinds)))
        for number in range(1, options.faults + 1):
            share = options.moves * number // (options.faults + 1)
            self.play_until(max(share, self.crowd.moves + 5))
            self.strike(next(faults))
        self.play_until(max(options.moves, self.crowd.moves + 5))
        self.settle()
        wait_until(lambda: not audit.pages_behind(self.pages), 90)
        self.problems += [
            *self.crowd.errors,
            *audit.lost_or_doubled_moves(self.crowd.sent),
            *audit.deadlines_not_acted_on_once(self.witnesses),
            *audit.logs_that_do_not_replay(),
            *(
                f"{process.command[2]} logged {words!r}."
                for process in self.cluster.processes
                for words in (STORY, "A push was lost")
                if words in process.output
            ),
        ]
        return self.figures(time.monotonic() - began)

    def figures(self, seconds):
        return {
            "problems": self.problems,
            "seconds": round(seconds),
            "moves": self.crowd.moves,
            "games": Game.objects.count(),
            "games_finished": Game.objects.filter(status="finished").count(),
            "deadlines": audit.deadlines_acted_on(Game.objects.all()).count(),
            "mails": len(self.cluster.smtp.mails),
            "mails_still_true": self.mails_checked,
            "faults": self.faults,
            "catch_up_seconds": {
                name: {"median": round(median(times), 1), "most": round(max(times), 1)}
                for name, times in self.catch_ups.items()
            },
            "counts": self.crowd.counts,
        }


def ago(**length):
    return timezone.now() - timedelta(**length)


def bring_forward(table, to):
    table.game.timers.filter(is_period=True, due_at__isnull=False).update(due_at=to)
