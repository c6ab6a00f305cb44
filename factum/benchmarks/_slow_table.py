"""A correspondence table on a simulated clock: the site's deadlines and mail, with no database."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings

from accounts.nights import Nights
from lobby.engine.log import Entry, Expired, Played, Started, advance
from lobby.engine.values import Setup, Wait
from lobby.games.deadlines.timers import REMINDER_AFTER, fair_deadline
from lobby.games.notifications.queue import grace_after_own_move

from ..rules import RULES
from ..rules.state import State

HOST = 0


@dataclass
class Queued:
    seat: int
    at: datetime
    about: Wait | str  # a wait, or news: started, away or ended
    is_reminder: bool = False


class SlowTable:
    def __init__(
        self, setup: Setup, seed: str, start: datetime, period: timedelta, nights: Nights
    ) -> None:
        self.seed, self.now, self.period, self.nights = seed, start, period, nights
        self.grace = timedelta(seconds=settings.TURN_MAIL_GRACE)
        self.log: list[tuple[datetime, Entry]] = [(start, Started(setup))]
        self.state: State = advance(RULES, None, Started(setup), seed, 0)
        self.outbox: list[Queued] = []
        self.mails: list[tuple[datetime, int]] = []
        self.waits: set[Wait] = set()
        self.told: set[Wait] = set()
        self.timer = ""
        self.due = self.remind_at = start
        self.reminded: set[int] = set()
        self.tell_others("started", HOST)
        self.follow_state(HOST)

    def record(self, entry: Entry) -> None:
        present = self.state.roster.present
        self.state = advance(RULES, self.state, entry, self.seed, len(self.log))
        self.log.append((self.now, entry))
        actor = entry.seat if isinstance(entry, Played) else None
        for seat in set(present) - set(self.state.roster.present):
            self.outbox.append(Queued(seat, self.now + self.grace, "away"))
        if self.state.over:
            self.tell_others("ended", actor)
        self.follow_state(actor)

    def tell_others(self, news: str, actor: int | None) -> None:
        seats = (seat for seat in self.state.roster.everyone if seat != actor)
        self.outbox += [Queued(seat, self.now + self.grace, news) for seat in seats]

    def follow_state(self, actor: int | None) -> None:
        waits = RULES.waiting(self.state)
        new = [wait for wait in waits if wait not in self.waits]
        self.waits = set(waits)
        timer = next((timer.key for timer in RULES.timers(self.state)), "")
        if timer != self.timer or any(wait.seat != actor for wait in new):
            if timer != self.timer:
                self.timer, self.due, self.reminded = timer, self.now + self.period, set()
                self.remind_at = self.now + self.period * REMINDER_AFTER
            self.due = fair_deadline(self.due, self.now, self.period, [self.nights])
        for wait in new:
            grace = grace_after_own_move(self.period) if wait.seat == actor else self.grace
            if wait not in self.told:
                self.outbox.append(Queued(wait.seat, self.now + grace, wait))
            if wait.seat not in self.reminded:
                self.reminded.add(wait.seat)
                at = max(self.now + grace, self.remind_at)
                self.outbox.append(Queued(wait.seat, at, wait, is_reminder=True))

    def run_until(self, moment: datetime) -> None:
        while True:
            notice = min(self.outbox, key=lambda notice: notice.at, default=None)
            sending = self.nights.first_waking(notice.at) if notice else None
            if self.timer and self.due <= min(moment, sending or moment):
                self.now = self.due
                self.record(Expired(self.timer))
            elif notice and sending and sending <= moment:
                self.now = sending
                self.send_to(notice.seat)
            else:
                self.now = moment
                return

    def send_to(self, seat: int) -> None:
        """What is due, and what soon will be, makes one mail if any of it is still true."""
        batch = [n for n in self.outbox if n.seat == seat and n.at <= self.now + self.grace]
        true = [n for n in batch if isinstance(n.about, str) or n.about in self.waits]
        if any(notice.at <= self.now for notice in true):
            self.mails.append((self.now, seat))
            self.told |= {n.about for n in true if isinstance(n.about, Wait) and not n.is_reminder}
        else:
            batch = [notice for notice in batch if notice not in true]
        self.outbox = [notice for notice in self.outbox if notice not in batch]
