from datetime import timedelta

from django.utils import timezone

from accounts.holidays import end_holidays
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import LastSweep, Timer
from lobby.notices.outbox import deliver, pending


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def set(self, moment):
        """Jump, as if the sweep had been running but had not come by yet."""
        self.traveller.move_to(moment)
        LastSweep.objects.update(swept_at=moment)

    def jump(self, **length):
        self.set(timezone.now() + timedelta(**length))

    def outage(self, **length):
        """Let time pass with the site down."""
        sweep()
        self.traveller.move_to(timezone.now() + timedelta(**length))

    def run(self, **length):
        """Let time pass with the site running: each deadline and mail comes at its moment."""
        end = timezone.now() + timedelta(**length)
        while True:
            end_holidays()
            sweep()
            deliver()
            if timezone.now() >= end:
                return
            moments = [
                *Timer.objects.filter(due_at__gt=timezone.now()).values_list("due_at", flat=True),
                *pending().values_list("send_after", flat=True),
            ]
            self.set(min([end, *moments]))

    def run_out(self, game):
        """Run until the game's next deadline has passed."""
        due = game.timers.exclude(due_at=None).earliest("due_at").due_at
        self.run(seconds=(due - timezone.now()).total_seconds())
