from django.conf import settings
from django.db import models
from django.utils import timezone

from lobby.games.models import Game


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
