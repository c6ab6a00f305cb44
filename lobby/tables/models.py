from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lobby.decks.models import Picture
from lobby.games.models import Game, Message, Text


class Invitation(models.Model):
    """One mailed invitation. The rows are what the limits on inviting count."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mailed_invitations")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    address = models.EmailField(db_index=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "address"], name="invited_once")]

    def __str__(self) -> str:
        return self.address


class Report(models.Model):
    """A player's complaint about a story, a message, a card or, with none of them, a name."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("reporter"),
    )
    # For a card, its owner. The site's own cards have none.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        verbose_name=_("author"),
    )
    text = models.ForeignKey(Text, models.CASCADE, null=True, related_name="+")
    message = models.ForeignKey(Message, models.CASCADE, null=True, related_name="+")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    card_name = models.CharField(max_length=80, blank=True, default="", db_default="")
    reason = models.TextField(_("reason"), blank=True)
    handled = models.BooleanField(_("handled"), default=False)
    made_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Block(models.Model):
    """Two players are never matched at a listed table. The one who is blocked is not told."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"block {self.pk}"
