"""What a table tells its group's chat app: what an onlooker knows, but no story or card."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import in_language
from accounts.languages.lists import joined
from lobby.notices.chat_apps import notices
from lobby.notices.chat_apps.sending import working
from lobby.notices.kinds import Item, NotYet
from lobby.notices.models import Notice, Webhook

from ..board.guidance import who_is_away
from ..deadlines import outage
from ..models import Game
from ..table import Table
from ..transaction.locked_table import LockedTable
from .compose import SWEEP_COMES_WITHIN, outcome_of, table_item

WAITING, ENDED = "group_waiting", "group_ended"
KEPT_FOR_A_REMATCH = timedelta(days=30)


def step_of(table: Table) -> str:
    """Names the period that the table is in. It changes only in ways that everyone can see."""
    return f"{table.game.epoch}:{'asleep' if table.game.asleep else table.view(None).timer}"


def queue_for(table: LockedTable) -> None:
    game, before = table.game, table.columns_before
    if game.is_finished:
        if table.new_moves and not game.practice:
            webhooks = working(game.webhooks.all())
            notices.queue_for(webhooks, ENDED, str(game.pk), table.now, game=game.pk)
        return
    if game.is_live or game.paused:
        return
    is_same_period = table.state_before and all(
        getattr(game, name) == before[name] for name in ("epoch", "asleep")
    )
    if (
        not is_same_period
        or table.rules.view(table.state_before, None).timer != table.view(None).timer
    ):
        tell_who_is_awaited(table, working(game.webhooks.all()))


def connect(table: Table, webhook: Webhook) -> None:
    table.game.webhooks.add(webhook)
    if table.game.is_running:
        tell_who_is_awaited(table, Webhook.objects.filter(pk=webhook.pk))


def tell_who_is_awaited(table: Table, webhooks: QuerySet[Webhook]) -> None:
    """Queue a message after the usual grace, and a reminder for when time runs short."""
    game, step, timer = table.game, step_of(table), table.timer_for(None)
    soon = timezone.now() + timedelta(seconds=settings.TURN_MAIL_GRACE)
    times = {"": soon}
    if timer and timer.is_period and timer.due_at:
        times["reminder"] = max(soon, timer.due_at - timer.reminder_lead)
    for which, at in times.items():
        key = f"{game.pk}:{step}:{which}"
        notices.queue_for(webhooks, WAITING, key, at, game=game.pk, step=step, which=which)


def about_a_table(
    compose: Callable[[Table, Notice], Item | NotYet | None],
) -> Callable[[Notice], Item | NotYet | None]:
    def compose_if_connected(notice: Notice) -> Item | NotYet | None:
        outage.give_back_time_to(notice.data["game"])
        webhook = notice.webhook
        game = Game.objects.filter(pk=notice.data["game"], webhooks=webhook).first()
        if not (game and webhook):
            return None
        table = Table(game)
        # Someone who has been removed must not go on hearing of the table.
        is_welcome = webhook.purpose == Webhook.Purpose.CIRCLE or table.viewer(webhook.owner_id)
        with in_language(game.language_code):
            told = compose(table, notice) if is_welcome else None
        return replace(told, language=game.language_code) if isinstance(told, Item) else told

    return compose_if_connected


def waiting(table: Table, notice: Notice) -> Item | NotYet | None:
    game = table.game
    if not game.is_running or game.is_live or game.paused or step_of(table) != notice.data["step"]:
        return None
    topic = f"waiting:{game.pk}"
    if game.asleep:
        return table_item(game, topic, _("%(table)s is asleep"), who_is_away(table, table.names))
    timer, awaited = table.timer_for(None), table.view(None).outlook.awaited
    due = timer.due_at if timer else None
    if due and due <= timezone.now():
        return NotYet(timezone.now() + SWEEP_COMES_WITHIN)
    is_reminder = bool(notice.data["which"])
    if timer and due and is_reminder and due - timer.reminder_lead > notice.ready_at:
        return NotYet(due - timer.reminder_lead)  # the deadline has moved
    text = _("Look in: there may be a move for you.")
    if awaited:
        text = _("Waiting for %(names)s.") % {"names": joined(table.names[n] for n in awaited)}
    subject = _("Time is running short at %(table)s") if is_reminder else "%(table)s"
    return replace(table_item(game, topic, subject, text), due_at=due)


def ended(table: Table, notice: Notice) -> Item:
    game = table.game
    return table_item(game, f"ended:{game.pk}", _("%(table)s is over"), outcome_of(game))


KINDS = {WAITING: about_a_table(waiting), ENDED: about_a_table(ended)}


def forget_unused_webhooks() -> None:
    """Delete codes that were never used, and a table's webhooks once it has long been over."""
    now = timezone.now()
    Webhook.objects.filter(address="", created_at__lt=now - timedelta(days=1)).delete()
    in_use = Game.objects.exclude(ended_at__lt=now - KEPT_FOR_A_REMATCH)
    old = Webhook.objects.filter(
        purpose=Webhook.Purpose.TABLE, created_at__lt=now - timedelta(days=1)
    )
    old.exclude(games__in=in_use).delete()
