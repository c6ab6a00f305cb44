"""What players write and say."""

from django.conf import settings
from django.core.files.storage import Storage, storages
from django.db import models
from django.utils import timezone

from .game import Game, Seat, new_token


def recordings_storage() -> Storage:
    return storages["recordings"]


class Recording(models.Model):
    """A spoken story or passage, whose MP3 is in the storage "recordings"."""

    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="recordings")
    key = models.CharField(max_length=32, unique=True, default=new_token)
    file = models.FileField(storage=recordings_storage)
    seconds = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"recording {self.pk}"

    @property
    def is_missing(self) -> bool:
        """Whether the site has lost its file."""
        return not self.file.storage.exists(self.file.name)


class Text(models.Model):
    """A story or passage. States and the log hold only its id, so it is erased in one place."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="texts")
    title = models.CharField(max_length=100, blank=True)
    body = models.TextField(blank=True)  # empty when it was told aloud
    recording = models.ForeignKey(Recording, models.SET_NULL, null=True, related_name="texts")
    erased = models.BooleanField(default=False)  # by its teller
    hidden = models.BooleanField(default=False)  # by the host or the admin
    shared = models.BooleanField(default=False)  # its teller agrees to the share link
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"text {self.pk}"

    @property
    def words(self) -> str:
        return "" if self.hidden else self.body or self.title


class Draft(models.Model):
    """What a player is typing. It is not a move."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="draft")
    slot = models.CharField(max_length=64)
    title = models.TextField(blank=True)
    body = models.TextField(blank=True)
    recording = models.ForeignKey(Recording, models.SET_NULL, null=True, related_name="drafts")

    def __str__(self) -> str:
        return self.slot


class Message(models.Model):
    """A line of the chat: a player's words, or an announcement by the table."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    topic = models.CharField(max_length=32, blank=True)
    body = models.TextField(blank=True)
    reply_to = models.ForeignKey(Text, models.CASCADE, null=True, related_name="replies")
    # For a line by the table itself: what happened, to or by the author.
    event = models.CharField(max_length=32, blank=True)
    key = models.CharField(max_length=32, blank=True)
    hidden = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["game", "-id"], name="latest_messages")]

    def __str__(self) -> str:
        return f"message {self.pk}"
