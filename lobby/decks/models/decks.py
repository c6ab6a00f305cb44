"""Decks and their cards."""

from collections import Counter

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from ..names import split_names
from ..needs import NEEDS, DeckNeeds, game_choices
from .pictures import Picture


class Deck(models.Model):
    """A named set of cards for one game. It is the site's, or with an owner it is private."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    name = models.CharField(pgettext_lazy("of a card, deck or table", "name"), max_length=80)
    game = models.CharField(_("game"), max_length=32, choices=game_choices)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    is_default = models.BooleanField(_("default"), default=False)
    #: New tables start with it chosen, beside the default deck.
    joins_default = models.BooleanField(default=False, db_default=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="decks"
    )
    #: The token of the link by which others add pictures, while it is open.
    contribution_link = models.CharField(max_length=32, unique=True, null=True, blank=True)
    #: Its owner agrees that a book's share link shows its cards.
    in_shared_books = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name = _("deck")
        verbose_name_plural = _("decks")
        ordering = ["game", "-is_default", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_default=True), name="one_default_deck"
            ),
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(owner=None), name="one_site_deck_a_name"
            ),
            models.UniqueConstraint(fields=["owner", "name"], name="one_own_deck_a_name"),
            models.CheckConstraint(
                condition=models.Q(owner=None) | models.Q(status="draft", is_default=False),
                name="own_decks_are_not_published",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.route("change")

    @property
    def title(self) -> str:
        """Its name, which is translated as long as it is that of one of the game's own decks."""
        is_starter = not self.owner_id and any(s.name == self.name for s in self.needs.starters)
        return gettext(self.name) if is_starter else self.name

    def route(self, name: str, *args: object) -> str:
        """One of its workshop's routes: on the site if it has an owner, and else in the admin."""
        prefix = "deck" if self.owner_id else "admin:decks_deck"
        return reverse(f"{prefix}_{name}", args=[self.pk, *args])

    @property
    def needs(self) -> DeckNeeds:
        return NEEDS[self.game]

    def counts(self) -> Counter[str]:
        """How many cards of each kind are in play."""
        return Counter(self.cards.filter(retired=False).values_list("kind", flat=True))


class Contributor(models.Model):
    """Someone who adds pictures by a deck's link. Their session holds this row's id."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="contributors")
    name = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.name


class Card(models.Model):
    """A picture or a word in a deck, with its name and description."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="cards")
    name = models.CharField(pgettext_lazy("of a card, deck or table", "name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=16, blank=True)
    other_names = models.CharField(
        _("other names"), max_length=500, blank=True, help_text=_("Divided by |")
    )
    description = models.CharField(_("description"), max_length=500, blank=True)
    #: The three fields above in other languages: see `translations.Translations`.
    translations = models.JSONField(default=dict, db_default={}, blank=True)
    credit = models.CharField(_("credit"), max_length=200, blank=True)
    retired = models.BooleanField(_("retired"), default=False)
    #: Its picture is its name, typeset, and follows that name.
    is_word = models.BooleanField(default=False, db_default=False)
    contributor = models.ForeignKey(Contributor, models.SET_NULL, null=True, related_name="cards")
    # With either of these it is also retired, so `retired` alone says what is dealt.
    pending = models.BooleanField(default=False, db_default=False)  # its owner has yet to keep it
    hidden = models.BooleanField(default=False, db_default=False)  # by the admin, after a report

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def all_other_names(self) -> tuple[str, ...]:
        return split_names(self.other_names)

    def text_in(self, language: str, field: str) -> str:
        """A field's translation, which may be empty. With no language, the field itself."""
        return str(
            self.translations.get(language, {}).get(field, "") if language else getattr(self, field)
        )

    def name_in(self, language: str) -> str:
        return self.text_in(language, "name") or self.name


class Edition(models.Model):
    """A table's cards as they stood when its game started. It never changes, and games share it."""

    digest = models.CharField(max_length=64, unique=True)
    cards = models.JSONField()
    pictures = models.ManyToManyField(Picture, related_name="editions")
    used_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.digest


class Starter(models.Model):
    """Which cards of one starter deck have been loaded, so that none is loaded twice."""

    game = models.CharField(max_length=32)
    #: Which of the game's starter decks. Empty for its first.
    key = models.CharField(max_length=32, blank=True, default="", db_default="")
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    files = models.JSONField(default=list)
    #: A digest of the translations that it was last given.
    translated = models.CharField(max_length=64, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_starter_a_key")]

    def __str__(self) -> str:
        return self.game


class Quota(models.Model):
    """One row: how much each account may keep. None is no limit."""

    decks = models.PositiveIntegerField(
        _("Decks for each account"), default=10, null=True, blank=True
    )
    cards = models.PositiveIntegerField(
        _("Cards in all its decks"), default=600, null=True, blank=True
    )
    megabytes = models.PositiveIntegerField(
        _("Megabytes of pictures"),
        default=100,
        null=True,
        blank=True,
        help_text=_("Leave a field empty for no limit. With 0 decks, players can make none."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("limits on players’ decks")

    def __str__(self) -> str:
        return gettext("Limits on players’ decks")

    @classmethod
    def current(cls) -> "Quota":
        return cls.objects.first() or cls(pk=1)
