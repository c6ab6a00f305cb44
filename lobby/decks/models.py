from collections import Counter

from django.db import models
from django.utils.translation import gettext_lazy as _

from .needs import NEEDS, DeckNeeds, game_choices


class Picture(models.Model):
    """An immutable file, named by its content."""

    name = models.CharField(max_length=80, unique=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return f"cards/{self.name}"


class Deck(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    name = models.CharField(_("name"), max_length=80, unique=True)
    game = models.CharField(_("game"), max_length=32, choices=game_choices)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    is_default = models.BooleanField(_("default"), default=False)

    class Meta:
        ordering = ["game", "-is_default", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_default=True), name="one_default_deck"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def needs(self) -> DeckNeeds:
        return NEEDS[self.game]

    def counts(self) -> Counter[str]:
        """How many cards of each kind are in play."""
        return Counter(self.cards.filter(retired=False).values_list("kind", flat=True))


class Card(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="cards")
    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=16, blank=True)
    other_names = models.CharField(
        _("other names"), max_length=500, blank=True, help_text=_("Divided by |")
    )
    description = models.CharField(_("description"), max_length=500, blank=True)
    credit = models.CharField(_("credit"), max_length=200, blank=True)
    retired = models.BooleanField(_("retired"), default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Edition(models.Model):
    """A deck as it stood when a game started. It never changes, and games share it."""

    digest = models.CharField(max_length=64, unique=True)
    cards = models.JSONField()
    pictures = models.ManyToManyField(Picture, related_name="editions")

    def __str__(self) -> str:
        return self.digest
