from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.languages import said_in
from lobby.decks.models import Deck
from lobby.games.models import Game, Text, new_slug, new_token
from lobby.games.registry import GAMES, GameKind
from lobby.notices.models import Webhook


class Circle(models.Model):
    """A standing group. Its games are ordinary tables, which outlive it."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=60)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    # Its usual game.
    kind_slug = models.CharField(max_length=32)
    pace = models.CharField(max_length=16)
    period = models.DurationField(null=True)
    time_limit = models.DurationField(null=True)
    language = models.CharField(max_length=16)
    call_url = models.URLField(max_length=500, blank=True)
    #: The options of each game, by its slug.
    options = models.JSONField(default=dict)
    decks = models.ManyToManyField(Deck, related_name="+")

    webhooks = models.ManyToManyField(Webhook, related_name="circles")
    #: When it next sets up a slow game by itself. None if it does not.
    next_monthly_at = models.DateTimeField(null=True, db_index=True)
    #: When that was last switched on.
    monthly_since = models.DateTimeField(default=timezone.now)
    #: The standings count the games that have ended since then. None counts them all.
    season_began_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.slug])

    @property
    def kind(self) -> GameKind:
        return GAMES[self.kind_slug]

    @property
    def invitation_url(self) -> str:
        return settings.SITE_URL + reverse("join_circle", args=[self.invitation])

    @property
    def preview(self) -> dict[str, str]:
        about = gettext_lazy("Storytelling games to play with friends.")
        return {"title": self.name, "description": said_in(self.language, about)}

    @property
    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(in_circle__circle=self)

    @property
    def present(self) -> models.QuerySet["Member"]:
        return self.members.filter(removed=False)


class Member(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    # The row stays, so that the same link does not let them back in.
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["circle", "user"], name="a_member_once")]

    def __str__(self) -> str:
        return f"member {self.pk}"


class CircleGame(models.Model):
    """Says that a table is one of a circle's."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, related_name="in_circle")

    def __str__(self) -> str:
        return f"game {self.game_id}"


class OpenedStory(models.Model):
    """A true story that its teller lets the whole circle read."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="opened_stories")
    text = models.OneToOneField(Text, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"text {self.text_id}"
