"""The admin's front page: what is set up, and what waits for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from lobby.decks.access import usable_decks
from lobby.decks.editors import GROUP
from lobby.decks.needs import NEEDS
from lobby.games.deadlines import outage
from lobby.games.models import Game
from lobby.notices.trouble import mail_trouble
from lobby.tables.models import Report

from .backups.latest import last_backup_at
from .jobs.missing_files import find_missing_files

BACKUP_IS_OLD_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Finding:
    """One box of the overview."""

    topic: str
    words: str
    needs_attention: bool = False
    details: Sequence[str] = ()
    link: str = ""
    url: str = ""


def reports() -> Finding:
    count = Report.objects.filter(handled=False).count()
    if not count:
        return Finding(_("Reports"), _("No report is waiting."))
    words = ngettext("%d report is waiting.", "%d reports are waiting.", count) % count
    url = reverse("admin:tables_report_changelist", query={"handled__exact": 0})
    return Finding(_("Reports"), words, True, link=_("Read the reports"), url=url)


def mail() -> Finding:
    if settings.HAS_SMTP:
        words = _("Set up. It is sent from %s.") % settings.DEFAULT_FROM_EMAIL
        url = reverse("admin:notices_notice_changelist")
        return Finding(_("Mail"), words, link=_("Send a test mail from the outbox"), url=url)
    words = _(
        "Not set up. No one is mailed about their turn, and sign-in codes are printed where the "
        "server runs. Set EMAIL_URL and start it again."
    )
    return Finding(_("Mail"), words, True)


def failed_mail() -> Finding:
    if not (trouble := mail_trouble()):
        return Finding(_("Failed mail"), _("No mail has failed."))
    words = _("Given up on: %(failed)d. To be tried again: %(waiting)d.") % {
        "failed": trouble.failed,
        "waiting": trouble.waiting,
    }
    details = [trouble.last_error] if trouble.last_error else []
    status = "failed" if trouble.failed else "pending"
    url = reverse("admin:notices_notice_changelist", query={"status__exact": status})
    return Finding(_("Failed mail"), words, True, details, _("See why"), url)


def https() -> Finding:
    if settings.IS_PUBLIC:
        return Finding(_("HTTPS"), _("Set up, at %s.") % settings.SITE_URL)
    words = _(
        "Not set up. That will do on your own Wi-Fi, but phones cannot record stories or get "
        "notifications. For the internet, put a proxy in front and set SITE_URL to its https:// "
        "address."
    )
    return Finding(_("HTTPS"), words, True)


def backups() -> Finding:
    if not (made_at := last_backup_at()):
        words = _("Not set up: none has been made here. Run the command “backup” each night.")
        return Finding(_("Backups"), words, True)
    words = _("The last was made %s ago.") % timesince(made_at, depth=1)
    return Finding(_("Backups"), words, timezone.now() - made_at > BACKUP_IS_OLD_AFTER)


def files() -> Finding | None:
    if not (missing := find_missing_files()):
        return None
    advice = _("Put them back from a backup, or add the same pictures to a deck again.")
    return Finding(_("Lost files"), f"{missing.summary()} {advice}", True, missing.details())


def deadlines() -> Finding | None:
    if not outage.sweep_is_alive():
        words = _("The sweep is not running, so no deadline acts and no bot moves.")
        return Finding(_("Deadlines"), words, True)
    if not (count := Game.objects.exclude(fault="").count()):
        return None
    words = ngettext("A fault holds up %d game.", "Faults hold up %d games.", count) % count
    url = reverse("admin:games_game_changelist", query={"sweep": "put-off"})
    return Finding(_("Deadlines"), words, True, link=_("See where"), url=url)


def decks() -> Finding:
    counts = {needs.game_name: usable_decks(None, game).count() for game, needs in NEEDS.items()}
    some, none = _("%(game)s: %(count)d."), _("%(game)s: none, so no one can set up a table.")
    details = [
        (some if count else none) % {"game": game, "count": count} for game, count in counts.items()
    ]
    words, url = _("Published, for hosts to choose:"), reverse("admin:decks_deck_changelist")
    return Finding(_("Decks"), words, not all(counts.values()), details, _("Open the decks"), url)


def editors() -> Finding:
    names = User.objects.filter(groups__name=GROUP).order_by("name").values_list("name", flat=True)
    words = _("To let someone make decks, open their account, tick “%s” and save.") % _(GROUP)
    url = reverse("admin:accounts_user_changelist")
    return Finding(_("Deck editors"), words, False, list(names), _("Choose an account"), url)


#: Each check, and the permission that it takes to see it. Only an admin has "site".
CHECKS: list[tuple[Callable[[], Finding | None], str]] = [
    (reports, "tables.view_report"),
    (failed_mail, "notices.view_notice"),
    (deadlines, "games.view_game"),
    (files, "site"),
    (mail, "site"),
    (https, "site"),
    (backups, "site"),
    (decks, "decks.view_deck"),
    (editors, "accounts.change_user"),
]


def page(request: HttpRequest) -> HttpResponse:
    found = filter(None, (check() for check, needs in CHECKS if request.user.has_perm(needs)))
    findings = sorted(found, key=lambda finding: not finding.needs_attention)
    return admin.site.index(request, {"title": _("Overview"), "findings": findings})
