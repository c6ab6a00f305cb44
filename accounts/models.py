from collections.abc import Iterator
from datetime import time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from . import portraits
from .languages import on_site
from .nights import Nights

NAME_LIMIT = 40


class MailMode(models.TextChoices):
    EVERY_TURN = "every", _("A mail for every turn")
    DIGEST = "digest", _("One mail a day")
    NONE = "none", _("No mail about games")


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str | None, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.lower() if email else None, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    """An account or a guest. A guest has no address."""

    name = models.CharField(_("name"), max_length=NAME_LIMIT)
    email = models.EmailField(_("email address"), unique=True, null=True, blank=True)
    # The address that whoever holds this account's password has shown that they can read.
    proven_email = models.EmailField(blank=True, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # A code such as "de". Empty until a browser or the user has named one.
    language = models.CharField(_("language"), max_length=16, blank=True, default="", db_default="")
    # A key of `portraits.PORTRAITS`. Empty until they choose.
    chosen_portrait = models.CharField(max_length=16, blank=True, default="", db_default="")
    mail_mode = models.CharField(
        _("mail about my games"), max_length=8, choices=MailMode, default=MailMode.EVERY_TURN
    )
    digest_time = models.TimeField(_("the daily mail comes at"), default=time(9))
    quiet_from = models.TimeField(_("quiet hours begin"), default=time(22))
    quiet_until = models.TimeField(_("quiet hours end"), default=time(8))
    # The address that the mail server refused for good, if it did.
    refused_email = models.EmailField(blank=True, editable=False)
    holiday_ends_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)
    # Signs a guest in on another device. It stops working once they have an address.
    return_key = models.CharField(max_length=32, unique=True, null=True, editable=False)
    is_active = models.BooleanField(_("may sign in"), default=True)
    times_banned = models.PositiveIntegerField(default=0, editable=False)
    is_staff = models.BooleanField(_("may open the admin"), default=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email or None  # many may have none, but not many the empty one
        super().save(*args, **kwargs)

    def get_short_name(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        return self.salt_with_bans(super().get_session_auth_hash())

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self.salt_with_bans, super().get_session_auth_fallback_hash())

    def salt_with_bans(self, session_hash: str) -> str:
        """Change the hash with each ban, so that lifting one brings no old session back."""
        if not self.times_banned:
            return session_hash
        return salted_hmac(
            "ban", str(self.times_banned), session_hash, algorithm="sha256"
        ).hexdigest()

    @property
    def portrait(self) -> str:
        return self.chosen_portrait or portraits.given_for(self.pk)

    @property
    def language_code(self) -> str:
        return on_site(self.language)

    def set_language(self, code: str) -> None:
        self.language = code
        self.save(update_fields=["language"])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def nights(self) -> Nights:
        return Nights(self.zone, self.quiet_from, self.quiet_until)

    @property
    def mail_is_refused(self) -> bool:
        return self.refused_email == self.email

    @property
    def is_guest(self) -> bool:
        return self.email is None

    @property
    def email_is_confirmed(self) -> bool:
        addresses = self.emailaddress_set.all()  # type: ignore[attr-defined]
        return any(address.verified and address.email == self.email for address in addresses)


class SiteRules(models.Model):
    """One row: who may come in."""

    guests = models.BooleanField(_("People can play as guests, with only a name"), default=True)
    open_signup = models.BooleanField(
        _("Anyone can sign up"),
        default=True,
        help_text=_("When this is off, only someone who holds a table’s invitation can."),
    )
    public_list = models.BooleanField(_("Tables can be listed for anyone to join"), default=True)
    contact = models.CharField(
        _("How a banned player can reach you"),
        max_length=200,
        blank=True,
        help_text=_("An address, for example. Anyone can read it on the page that explains a ban."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("who may come in")

    def __str__(self) -> str:
        return gettext("Who may come in")

    @classmethod
    def current(cls) -> "SiteRules":
        return cls.objects.first() or cls(pk=1)


class Claim(models.Model):
    """Someone on a strange browser says that they are a certain guest, and waits to be let in."""

    #: Where they ask, such as "table:" and its slug. There need be no such place.
    place = models.CharField(max_length=64, db_index=True)
    name = models.CharField(max_length=NAME_LIMIT)
    #: Shown to them and to whoever approves, who can then ask for it in the group's chat.
    number = models.CharField(max_length=4)
    #: Whom their browser becomes. Before approval, any guest of that name that it is already.
    guest = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    approved = models.BooleanField(null=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"claim {self.pk}"
