"""Hiding and reporting stories, messages and names. A player can name only what they are shown."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import bans, hooks
from accounts.languages import in_language
from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks import memberships
from lobby.games.models import Game, Message, Seat, Text
from lobby.games.stories import access
from lobby.games.table import Table, Viewer
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit

from ..models import Report
from . import card_reports


def shown_texts(table: Table, viewer: Viewer) -> QuerySet[Text]:
    shown = Text.objects.filter(pk__in=access.readable(table, viewer.number), erased=False)
    return shown.filter(hidden=False).select_related("seat__user", "recording").order_by("-pk")


def shown_messages(table: Table, viewer: Viewer) -> QuerySet[Message]:
    messages = table.game.messages.filter(event="", hidden=False).select_related("author")
    if table.state and (topic := table.view(viewer.number).chat.hidden_topic) is not None:
        messages = messages.exclude(topic=topic)
    return messages.order_by("-pk")


def find(table: Table, viewer: Viewer, what: str, pk: int) -> Text | Message | Seat:
    found: Text | Message | Seat | None
    if what == "name":
        found = next((seat for seat in table.seats if seat.pk == pk), None)
    elif what == "text":
        found = shown_texts(table, viewer).filter(pk=pk).first()
    else:
        found = shown_messages(table, viewer).filter(pk=pk).first()
    if found is None:
        raise IllegalMove("not_shown")
    return found


def hide(table: LockedTable, host: User, what: str, pk: int) -> None:
    item = find(table, table.require_host(host), what, pk)
    if isinstance(item, Seat):
        raise IllegalMove("not_shown")
    item.hidden = True
    item.save(update_fields=["hidden"])
    table.mark_changed()


def report(table: LockedTable, reporter: User, what: str, pk: int, reason: str) -> None:
    item = find(table, table.require_viewer(reporter), what, pk)
    seat = item.seat if isinstance(item, Text) else item
    author = seat.author if isinstance(seat, Message) else seat.user
    if author is None:
        raise IllegalMove("no_such_player")
    # Not update_or_create: a guest and an account may have made the same report, then merged.
    same = {
        "game": table.game,
        "reporter": reporter,
        "author": author,
        "card_name": "",
        "text": item if isinstance(item, Text) else None,
        "message": item if isinstance(item, Message) else None,
    }
    if not Report.objects.filter(**same).update(reason=reason, handled=False):
        Report.objects.create(reason=reason, **same)


def hide_reported(report: Report) -> None:
    if report.card_name:
        card_reports.hide_everywhere(report.picture_id)
    elif item := report.text or report.message:
        item.hidden = True
        item.save(update_fields=["hidden"])
        submit(report.game_id, LockedTable.mark_changed)
    elif report.author:
        with in_language(report.author.language_code):
            report.author.name = _("Player %(number)d") % {"number": report.author_id}
        report.author.save(update_fields=["name"])
        report.game.seats.filter(user=report.author).update(nickname="")
        report.author.seats.update(final_name="")
        hooks.preferences_changed(report.author)


def ban(user: User) -> str:
    return bans.ban(user)


def leave_tables(user: User) -> list[str]:
    """Take a banned user from their tables, and say what became of each."""
    theirs = memberships.games_of(user, memberships.UNFINISHED)
    memberships.resign_everywhere(user)
    for game_id in user.hosted_games.filter(status=Game.Status.RUNNING).values_list(
        "pk", flat=True
    ):
        submit(game_id, depose_host)
    left, ended = _("They have left “%(table)s”."), _("“%(table)s” has ended.")
    return [
        (left if game.status in memberships.UNFINISHED else ended) % {"table": game}
        for game in Game.objects.filter(pk__in=theirs).order_by("pk")
    ]


def depose_host(table: LockedTable) -> None:
    """Take the table from a banned host who has no seat. A player takes over when it is saved."""
    table.game.host = None
    table.mark_changed()


def hand_over_reports(old: User, new: User, **only: Game) -> None:
    """Move the reports about a guest to the account that they have become."""
    Report.objects.filter(author=old, **only).update(author=new)
    Report.objects.filter(reporter=old, **only).update(reporter=new)
