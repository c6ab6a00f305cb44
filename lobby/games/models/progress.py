"""A game's log and its clocks."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from .game import Game


class Move(models.Model):
    """An entry of the log, which is for history and tests. The truth is `Game.state`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    entry = models.JSONField()
    key = models.CharField(max_length=32, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number"),
            models.UniqueConstraint(
                fields=["game", "key"], condition=~models.Q(key=""), name="one_move_a_key"
            ),
        ]

    def __str__(self) -> str:
        return f"move {self.number}"


class Timer(models.Model):
    """A deadline that is running. The sweep acts on it when it is due."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="timers", db_index=False)
    key = models.CharField(max_length=64)
    is_period = models.BooleanField()
    due_at = models.DateTimeField(null=True, db_index=True)  # None while it is stopped
    left = models.DurationField(null=True)  # None while it runs
    reminder_lead = models.DurationField(default=timedelta)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_timer_a_key")]

    def __str__(self) -> str:
        return self.key


class LastSweep(models.Model):
    """One row: when the sweep last ran, and how much of an outage has been given back."""

    swept_at = models.DateTimeField()
    given_back_until = models.DateTimeField()

    def __str__(self) -> str:
        return f"swept at {self.swept_at}"
