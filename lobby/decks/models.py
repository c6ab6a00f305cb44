from collections import Counter

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .names import split_names
from .needs import NEEDS, DeckNeeds, game_choices


class Picture(models.Model):
    """An immutable file, named by its content."""

    name = models.CharField(max_length=80, unique=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    #: The digest of the upload that it was made from, so that none is converted twice.
    source = models.CharField(max_length=64, blank=True, db_index=True)
    #: A few pixels, by which copies of another size or format are noticed.
    likeness = models.BinaryField(default=b"")
    used_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return f"cards/{self.name}"

    @property
    def url(self) -> str:
        return reverse("picture", args=[self.name])


class Deck(models.Model):
    """A named set of cards for one game."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    name = models.CharField(_("name"), max_length=80, unique=True)
    game = models.CharField(_("game"), max_length=32, choices=game_choices)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    is_default = models.BooleanField(_("default"), default=False)

    class Meta:
        verbose_name = _("deck")
        verbose_name_plural = _("decks")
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
    """A picture in a deck, with its name and description."""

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

    @property
    def all_other_names(self) -> tuple[str, ...]:
        return split_names(self.other_names)


class Edition(models.Model):
    """A deck as it stood when a game started. It never changes, and games share it."""

    digest = models.CharField(max_length=64, unique=True)
    cards = models.JSONField()
    pictures = models.ManyToManyField(Picture, related_name="editions")
    used_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.digest


class Starter(models.Model):
    """Which of a game's own cards have been loaded, so that none is loaded twice."""

    game = models.CharField(max_length=32, unique=True)
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    files = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.game


class UploadPart(models.Model):
    """A slice of what a browser is sending, kept in storage until it has been imported."""

    upload = models.UUIDField(db_index=True)
    number = models.PositiveIntegerField()
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    file = models.FileField(upload_to="incoming")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.upload} {self.number}"
