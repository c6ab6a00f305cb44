"""A table and its seats."""

import secrets
from functools import lru_cache

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import portraits
from accounts.languages import on_site, said_in
from lobby.decks.models import Deck, Edition
from lobby.engine.absence import Presence
from lobby.engine.values import Pace
from lobby.notices.models import Webhook

from ..registry import GAMES, GameKind

PACES = [(Pace.LIVE.value, _("Live")), (Pace.CORRESPONDENCE.value, _("Over days"))]


def new_slug() -> str:
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


def new_token() -> str:
    # No "-" or "_", which chat apps cut off the end of a link.
    return get_random_string(22)


def new_seed() -> str:
    return secrets.token_hex(32)


@lru_cache(maxsize=1000)  # every move asks
def path_of_table(slug: str) -> str:
    return reverse("table", args=[slug])


class Game(models.Model):
    """A table. It exists from the moment that it is set up, and has no state until it starts."""

    class Status(models.TextChoices):
        OPEN = "open", _("Gathering")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=8, unique=True, null=True)
    screen_link = models.CharField(max_length=32, unique=True, null=True)
    share_link = models.CharField(max_length=32, unique=True, null=True)
    kind_slug = models.CharField(_("game"), max_length=32)
    name = models.CharField(
        pgettext_lazy("of a card, deck or table", "name"), max_length=60, blank=True
    )
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="hosted_games",
        verbose_name=_("host"),
    )
    # Has the host's controls while the host is away.
    stand_in = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    listed = models.BooleanField(_("listed"), default=False)
    locked = models.BooleanField(_("locked"), default=False)
    practice = models.BooleanField(_("practice"), default=False)
    call_url = models.URLField(max_length=500, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    time_limit = models.DurationField(null=True, blank=True)  # from the start to the last turn
    pace = models.CharField(_("pace"), max_length=16, choices=PACES)
    period = models.DurationField(_("period"), null=True, blank=True)
    max_seats = models.PositiveSmallIntegerField(_("seats"))
    options = models.JSONField(default=dict)
    # The first of its decks, and the others. See `Table.decks`.
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    more_decks = models.ManyToManyField(Deck, related_name="+")
    edition = models.ForeignKey(
        Edition, models.PROTECT, to_field="digest", null=True, related_name="games"
    )

    #: The language that its players speak, as a code such as "de".
    language = models.CharField(max_length=16, blank=True, default="", db_default="")
    starts_when_full = models.BooleanField(default=False, db_default=False)
    starts_at = models.DateTimeField(null=True, blank=True, db_index=True)  # None once it has
    #: The percentage of deadlines that a newcomer must have kept.
    minimum_kept = models.PositiveSmallIntegerField(default=0, db_default=0)
    #: The seats of players who have left, which any newcomer may take without asking.
    open_seats = models.PositiveSmallIntegerField(default=0, db_default=0)
    #: Until then someone may be asking for a lost seat. It spares every other move a query.
    claims_until = models.DateTimeField(null=True, blank=True)
    #: "circle" or "event" if it belongs to one, and that one's page.
    group_kind = models.CharField(max_length=8, blank=True, default="", db_default="")
    group_path = models.CharField(max_length=64, blank=True, default="", db_default="")
    webhooks = models.ManyToManyField(Webhook, related_name="games")
    has_chat = models.BooleanField(default=True, db_default=True)
    has_recording = models.BooleanField(default=True, db_default=True)
    #: All play on the host's device. No one else can join, so it also counts as `practice`.
    one_device = models.BooleanField(default=False, db_default=False)
    #: The number of the seat whose view that device shows. With None it shows an onlooker's.
    holder = models.PositiveSmallIntegerField(null=True, blank=True)

    seed = models.CharField(max_length=64, default=new_seed)
    state = models.JSONField(null=True)
    move_count = models.PositiveIntegerField(default=0)
    paused = models.BooleanField(_("paused"), default=False)
    asleep = models.BooleanField(_("asleep"), default=False)
    # Rises when the deadlines are set anew, so that those awaited are told again.
    epoch = models.PositiveIntegerField(default=0)
    # A page's version is the sum of these two: changes for all, and changes to its own view.
    # One counter for the table would show that someone had made a secret move.
    revision = models.PositiveIntegerField(default=0)
    view_revisions = models.JSONField(default=dict)

    put_off_until = models.DateTimeField(_("put off until"), null=True, blank=True)
    fault = models.TextField(_("fault"), blank=True)
    # While the sweep is stopped, each table is given its time back as it is written to.
    given_back_until = models.DateTimeField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    changed_at = models.DateTimeField(auto_now=True)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # For a game with no winner: a key of `wording.ENDINGS`.
    end_reason = models.CharField(max_length=16, blank=True, default="", db_default="")

    class Meta:
        verbose_name = pgettext_lazy("one that is played", "game")
        verbose_name_plural = pgettext_lazy("those that are played", "games")
        indexes = [
            models.Index(
                fields=["-created_at"],
                condition=models.Q(status="open", listed=True),
                name="listed_open_tables",
            ),
            models.Index(
                fields=["id"], condition=models.Q(open_seats__gt=0), name="with_open_seats"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_of_table(self.slug)

    @property
    def kind(self) -> GameKind:
        return GAMES[self.kind_slug]

    @property
    def title(self) -> str:
        if self.one_device:
            return gettext("%(game)s on one device") % {"game": self.kind.name}
        if self.practice:
            return gettext("%(game)s practice") % {"game": self.kind.name}
        if self.name or not self.host:
            return self.name or self.kind.name
        return gettext("%(game)s with %(host)s") % {"game": self.kind.name, "host": self.host.name}

    @property
    def language_code(self) -> str:
        """The language of its bots, its shared screen and its group's chat app."""
        return on_site(self.language)

    @property
    def is_in_event(self) -> bool:
        return self.group_kind == "event"

    @property
    def acting_host_id(self) -> int | None:
        return self.stand_in_id or self.host_id

    @property
    def is_cancelled(self) -> bool:
        return self.status == self.Status.CANCELLED

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def invitation_url(self) -> str:
        return f"{settings.SITE_URL}{reverse('invitation', args=[self.invitation])}"

    @property
    def chat_token(self) -> str:
        return salted_hmac("chat-link", self.slug, algorithm="sha256").hexdigest()[:10]

    @property
    def chat_path(self) -> str:
        """The link for a chat. It leads a player to their seat from a browser that knows no one."""
        return f"{self.get_absolute_url()}seat/{self.chat_token}/"

    @property
    def preview(self) -> dict[str, str]:
        """What a chat app shows of its links. Not `title`, which may hold the host's name."""
        kind = self.kind
        description = said_in(self.language, kind.tagline)
        return {
            "title": self.name or kind.name,
            "description": description,
            "picture": kind.preview,
        }

    @property
    def screen_path(self) -> str:
        return reverse("screen", args=[self.screen_link])

    def chosen_decks(self) -> list[Deck]:
        others = self.more_decks.exclude(pk=self.deck_id or 0)
        return [self.deck, *others] if self.deck else list(others)

    def version_for(self, seat_number: int | None) -> int:
        return self.revision + int(self.view_revisions.get(str(seat_number), 0))


class Seat(models.Model):
    """A person's or a bot's place at a table."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    number = models.PositiveSmallIntegerField(null=True)  # given when the game starts
    nickname = models.CharField(max_length=40, blank=True)  # a bot's name, or the host's choice
    # The player's name when the game ended. A finished game does not follow a change of name.
    final_name = models.CharField(max_length=40, blank=True, default="", db_default="")
    is_bot = models.BooleanField(default=False)
    on_device = models.BooleanField(default=False, db_default=False)  # a name, and no user
    memory = models.JSONField(default=dict)  # a bot's
    asking = models.BooleanField(default=False)  # a latecomer whom the host has yet to admit
    # The row stays, so that the same link does not let them back in.
    removed = models.BooleanField(default=False)
    muted = models.BooleanField(default=False)
    on_holiday = models.BooleanField(default=False)
    chapters_seen = models.PositiveIntegerField(default=0)
    # Rises when an unplayed text is erased, so that no copy of it fits the seat's draft again.
    erasures = models.PositiveIntegerField(default=0, db_default=0)

    # Copied from the state at each write, so that lists of games need not read it.
    presence = models.CharField(max_length=8, default=Presence.PRESENT.value)
    wanted = models.CharField(max_length=32, blank=True)
    wait_key = models.CharField(max_length=100, blank=True)
    timer_key = models.CharField(max_length=64, blank=True)
    won = models.BooleanField(default=False)
    deadlines_kept = models.PositiveIntegerField(default=0, db_default=0)
    deadlines_missed = models.PositiveIntegerField(default=0, db_default=0)
    # Its player has left, and the host has brought in, or asked for, someone in their place.
    replaced = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_user"),
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.is_bot:
            return gettext("%(name)s (bot)") % {"name": self.nickname}
        if self.user is None:
            return self.nickname or gettext("A former player")
        return self.nickname or self.final_name or self.user.name

    @property
    def portrait(self) -> str:
        """The portrait that it would like. `Table.portraits` has the one that it is shown with."""
        return self.user.portrait if self.user else portraits.given_for(self.pk)

    @property
    def is_vacant(self) -> bool:
        """Whether its player is banned or deleted, and the game has yet to let them go."""
        needs_a_user = not (self.is_bot or self.on_device or self.is_gone)
        return needs_a_user and not (self.user and self.user.is_active)

    @property
    def is_away(self) -> bool:
        return self.presence == Presence.AWAY

    @property
    def is_gone(self) -> bool:
        return self.presence == Presence.GONE
