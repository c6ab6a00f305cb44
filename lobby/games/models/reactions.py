"""What players make of each other's stories. A reply is a `Message` with `reply_to`."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from .game import Seat
from .words import Text


class Reaction(models.Model):
    """One seat's one-tap answer to a story. A seat may give one of each kind."""

    class Kind(models.TextChoices):
        HA = "ha", _("Ha!")
        AWW = "aww", _("Aww")
        WOW = "wow", _("Wow")
        ME_TOO = "me_too", _("Me too")

    text = models.ForeignKey(Text, models.CASCADE, related_name="reactions", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reactions")
    kind = models.CharField(max_length=8, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["text", "seat", "kind"], name="one_reaction_a_kind")
        ]

    def __str__(self) -> str:
        return self.kind
