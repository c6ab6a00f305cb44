from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.languages import said_in
from lobby.decks.models import Deck
from lobby.games.models import Game, Text, new_slug, new_token
from lobby.games.registry import GAMES, GameKind


class Event(models.Model):
    """A crowd that comes by one code, and is dealt into ordinary tables."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    screen_link = models.CharField(max_length=32, unique=True, default=new_token)
    #: None while it is locked against newcomers.
    code = models.CharField(max_length=8, unique=True, null=True)
    name = models.CharField(max_length=60, blank=True)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="hosted_events")

    kind_slug = models.CharField(max_length=32)
    decks = models.ManyToManyField(Deck, related_name="+")
    table_size = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    period = models.DurationField(null=True)
    time_limit = models.DurationField(null=True)
    language = models.CharField(max_length=16)
    call_url = models.URLField(max_length=500, blank=True)
    has_chat = models.BooleanField(default=True)
    has_recording = models.BooleanField(default=True)

    #: How many times its people have been dealt into tables.
    sitting = models.PositiveSmallIntegerField(default=0)
    #: When it was last dealt or unlocked.
    opened_at = models.DateTimeField(default=timezone.now)
    #: The host's latest, for those who are at no table.
    message = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.name or self.kind.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.slug])

    @property
    def kind(self) -> GameKind:
        return GAMES[self.kind_slug]

    @property
    def invitation_url(self) -> str:
        return settings.SITE_URL + reverse("join_event", args=[self.invitation])

    @property
    def preview(self) -> dict[str, str]:
        description = said_in(self.language, self.kind.tagline)
        return {"title": str(self), "description": description, "picture": self.kind.preview}

    @property
    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(in_event__event=self).order_by("pk")

    @property
    def running(self) -> models.QuerySet[Game]:
        return self.games.filter(status=Game.Status.RUNNING)

    @property
    def present(self) -> models.QuerySet["Attendee"]:
        return self.attendees.filter(removed=False).select_related("user")


class Attendee(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="attendees")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances")
    joined_at = models.DateTimeField(default=timezone.now)
    #: The number of the table that they are to sit at next, once the host has looked at the plan.
    planned_table = models.PositiveSmallIntegerField(null=True)
    #: The latest sitting in which they were given a seat.
    sitting = models.PositiveSmallIntegerField(default=0)
    # The row stays, so that the same link does not let them back in.
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="an_attendee_once")]

    def __str__(self) -> str:
        return f"attendee {self.pk}"


class EventTable(models.Model):
    """Says that a table is one of an event's."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    game = models.OneToOneField(Game, models.CASCADE, related_name="in_event")
    sitting = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"game {self.game_id}"


class Consent(models.Model):
    """A true story that its teller lets the event's book and report have."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="consents")
    text = models.OneToOneField(Text, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"text {self.text_id}"
