from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User

#: What the admin calls each channel. `transports.register` fills it.
CHANNEL_LABELS: dict[str, object] = {}


def channel_choices() -> list[tuple[str, str]]:
    return [(channel, str(label)) for channel, label in CHANNEL_LABELS.items()]


class Webhook(models.Model):
    """A place in a chat app that the site posts to: a group's channel, or one player's own."""

    class Purpose(models.TextChoices):
        PLAYER = "player"
        TABLE = "table"
        CIRCLE = "circle"

    #: Whoever set it up. Its quiet hours, time zone and failures are theirs.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="webhooks")
    purpose = models.CharField(max_length=8, choices=Purpose)
    service = models.CharField(max_length=16)
    #: A secret URL, or Telegram's id of a chat. Empty while `pairing_code` waits to be used.
    address = models.CharField(max_length=500, blank=True)
    pairing_code = models.CharField(max_length=32, unique=True, null=True)
    not_before = models.DateTimeField(default=timezone.now)
    delivered_at = models.DateTimeField(null=True)
    #: Why its last message failed: a key of `chat_apps.sending.FAILURES`.
    failure = models.CharField(max_length=16, blank=True)
    #: The service has refused it for good. A test that succeeds starts it again.
    stopped = models.BooleanField(default=False)
    #: Its group's when it was connected, for what is about no table. Empty for a player's own.
    language = models.CharField(max_length=16, blank=True, default="", db_default="")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.service} {self.pk}"


class Notice(models.Model):
    """A row of the outbox. It holds what is needed to find out what to say, not the words."""

    class Channel(models.TextChoices):
        """The channels of the site's own transports. An app may register others."""

        MAIL = "mail", _("Mail")
        PUSH = "push", _("Push")

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        SENT = "sent", _("Sent")
        DROPPED = "dropped", _("Not needed")
        FAILED = "failed", _("Failed")

    kind = models.CharField(_("kind"), max_length=32)
    key = models.CharField(max_length=160)
    channel = models.CharField(
        _("channel"), max_length=16, choices=channel_choices, default=Channel.MAIL
    )
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    address = models.EmailField(_("address"), blank=True)  # when there is no recipient
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, blank=True)  # or this
    data = models.JSONField(default=dict)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(_("queued"), default=timezone.now, db_index=True)
    ready_at = models.DateTimeField(default=timezone.now)  # before quiet hours, digests and retries
    send_after = models.DateTimeField(_("next try"), default=timezone.now)
    claim = models.UUIDField(null=True, blank=True)
    attempts = models.PositiveIntegerField(_("failed tries"), default=0)
    tried_at = models.DateTimeField(_("last try"), null=True, blank=True)
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        verbose_name = _("notice")
        verbose_name_plural = _("outbox")
        constraints = [
            models.UniqueConstraint(fields=["recipient", "kind", "key", "channel"], name="once"),
            models.UniqueConstraint(fields=["webhook", "kind", "key"], name="once_a_webhook"),
        ]
        indexes = [
            models.Index(fields=["send_after"], condition=models.Q(status="pending"), name="due")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def reader(self) -> User | None:
        """Whose hours and time zone it keeps."""
        return self.webhook.owner if self.webhook else self.recipient

    @property
    def language_code(self) -> str:
        if self.webhook and self.webhook.language:
            return self.webhook.language
        return self.reader.language_code if self.reader else settings.LANGUAGE_CODE


class PushSubscription(models.Model):
    """A browser that has asked for web push."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions"
    )
    # However a device is signed out, its subscription goes with its session.
    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class OptOut(models.Model):
    """An address with no account, whose owner wants no more invitations."""

    address = models.EmailField(unique=True)

    def __str__(self) -> str:
        return self.address
