"""Files on their way from a browser into a deck."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from .decks import Contributor, Deck


class UploadPart(models.Model):
    """A slice of what a browser is sending, kept in storage until it has been imported."""

    upload = models.UUIDField(db_index=True)
    number = models.PositiveIntegerField()
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    file = models.FileField(upload_to="incoming")
    size = models.PositiveIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.upload} {self.number}"


class QueuedImport(models.Model):
    """A whole upload that a background job turns into cards, with its progress and outcome."""

    upload = models.UUIDField(unique=True)
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="imports")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    contributor = models.ForeignKey(Contributor, models.CASCADE, null=True, related_name="+")
    manifest = models.JSONField()
    kind = models.CharField(max_length=16, blank=True)
    skip_broken = models.BooleanField(default=False)
    language = models.CharField(max_length=16)

    tries = models.PositiveSmallIntegerField(default=0)
    #: When its job last showed that it is alive. None while it waits for one.
    worked_at = models.DateTimeField(null=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    #: A `summary` and `notes`, or the `reasons` for a refusal. None until it has ended.
    outcome = models.JSONField(null=True)
    reported = models.BooleanField(default=False)  # its sender has been shown the outcome
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.upload)

    @property
    def parts(self) -> models.QuerySet[UploadPart]:
        return UploadPart.objects.filter(upload=self.upload, sender=self.sender_id)
