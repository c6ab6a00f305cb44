"""How long each bot waits before its move. The pause is a timer like any other."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings

from lobby.engine.bots import Haste
from lobby.engine.values import Timer

from ..actions.bots import (
    people_awaited,
    wishes,
)
from ..models import Text
from ..stories.access import revealed
from ..table import load_texts
from ..transaction.locked_table import LockedTable

PREFIX = "bot"
PAUSE = {Haste.QUICK: 1, Haste.USUAL: 2, Haste.PATIENT: 45}
LEAST_TIME_TO_READ, LETTERS_A_SECOND = 6, 20
TIME_FOR_A_RESULT = 12
# One fixed timer may have to last for several moves, so bots wait for a part of it at each.
PATIENCES_IN_A_CLOCK = 6
WAKING_CHANCE = timedelta(hours=1)


def timers(table: LockedTable) -> Iterator[Timer]:
    game, wanted = table.game, list(wishes(table))
    if not wanted:
        return
    reading = time_to_read(table) if game.is_live else 0
    # With no deadlines a lone person takes all the time they like, or leaves it to a bot.
    no_hurry = game.period is None and len(people_awaited(table)) == 1
    for number, haste, clock in wanted:
        if haste is Haste.PATIENT and no_hurry and not clock:
            continue
        # A new step, or a new pace, begins the pause again.
        view = table.view(number)
        steps = "+".join(sorted(set(view.offers.values())))
        key = f"{PREFIX}.{number}.{haste}.{game.epoch}.{view.timer}.{steps}"
        yield Timer(key, pause(table, haste, clock, reading))


def pause(table: LockedTable, haste: Haste, clock: int | None, reading: int) -> int:
    game = table.game
    half_a_period = (game.period or timedelta.max) // timedelta(seconds=2)
    if haste is not Haste.PATIENT:
        return min(round((PAUSE[haste] + reading) * float(settings.BOT_SLOWNESS)), half_a_period)
    if clock:
        return clock // PATIENCES_IN_A_CLOCK
    if game.is_live:
        return min(PAUSE[haste] + reading, half_a_period)
    return chance_over_days(table, timedelta(seconds=half_a_period))


def chance_over_days(table: LockedTable, least: timedelta) -> int:
    """How long a bot leaves a move to people at a slow table.

    No one loses their chance to a bot while they are asleep.
    """
    users = (table.seats[wait.seat].user for wait in table.rules.waiting(table.state))
    awake = min(least, WAKING_CHANCE)
    ends = [user.nights.after_waking_for(table.now, awake) for user in users if user]
    return round((max([table.now + least, *ends]) - table.now).total_seconds())


def time_to_read(table: LockedTable) -> int:
    """How long a bot waits, so that people can read or hear what is new before it is covered."""
    before = table.state_before
    old = table.rules.view(before, None) if before else None
    if old and old.outlook.scores != table.view(None).outlook.scores:
        return max(TIME_FOR_A_RESULT, table.time_to_watch())
    new = set(table.view(None).texts) - set(old.texts if old else ()) - {None}
    if not new:
        return 0
    if new <= revealed(table):  # an earlier turn, come back on view
        return 0
    present = (table.seats[number] for number in table.state.roster.present)
    people = {seat.pk for seat in present if not seat.is_bot}
    unread = (text for text in load_texts(new).values() if people - {text.seat_id})
    return max(map(length_in_seconds, unread), default=0)


def length_in_seconds(text: Text) -> int:
    listening = text.recording.seconds + LEAST_TIME_TO_READ if text.recording else 0
    return max(LEAST_TIME_TO_READ, listening, len(text.body) // LETTERS_A_SECOND)


def seat_of_timer(key: str) -> int | None:
    prefix, _, rest = key.partition(".")
    return int(rest.partition(".")[0]) if prefix == PREFIX else None
