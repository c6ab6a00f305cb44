"""Bots at a table. Each sees only its own seat's view, and moves when its timer runs out."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings

from lobby.engine.bots import Haste, Sight
from lobby.engine.log import Played
from lobby.engine.values import Timer, rng_for

from ..models import Seat, Text
from ..stories.access import revealed
from ..table import Table, load_texts
from ..transaction.locked_table import Sitting

PREFIX = "bot"
PAUSE = {Haste.QUICK: 1, Haste.USUAL: 2, Haste.PATIENT: 45}
LEAST_TIME_TO_READ, LETTERS_A_SECOND = 6, 20
TIME_FOR_A_RESULT = 12
# A recall has several cards to name, so bots wait only for a part of its timer at each.
PATIENCES_IN_A_CLOCK = 6
WAKING_CHANCE = timedelta(hours=1)


def bot_seats(table: Table) -> frozenset[int]:
    return frozenset(number for number, seat in enumerate(table.seats) if seat.is_bot)


def remember(sitting: Sitting, seat: Seat) -> None:
    """Show a bot its new view."""
    assert seat.number is not None
    rng = rng_for(f"{sitting.game.seed}:memory:{seat.number}", sitting.game.move_count)
    memory = sitting.kind.bot.remember(dict(seat.memory), sitting.view(seat.number), rng)
    if memory != seat.memory:
        seat.memory = memory
        seat.save(update_fields=["memory"])


class Wish(NamedTuple):
    """A bot has a move, and wants to make it so soon."""

    number: int
    haste: Haste
    clock: int | None  # the seconds of a recall timer that it plays against


def wishes(table: Table) -> Iterator[Wish]:
    game, bots = table.game, bot_seats(table)
    if not bots or not game.is_running:
        return
    fixed_clocks = {timer.key: timer.seconds for timer in table.rules.timers(table.state)}
    for number in sorted(bots):
        view = table.view(number)
        clock = fixed_clocks.get(view.timer or "")
        # A recall timer stops for nothing, so neither do the bots that play against it.
        if (game.asleep or game.paused) and not clock:
            continue
        if view.offers and (haste := table.kind.bot.haste(view, bots)):
            yield Wish(number, haste, clock)


def timers(sitting: Sitting) -> Iterator[Timer]:
    game, wanted = sitting.game, list(wishes(sitting))
    if not wanted:
        return
    reading = time_to_read(sitting) if game.is_live else 0
    # With no deadlines a lone person takes all the time they like, or leaves it to a bot.
    no_hurry = game.period is None and len(people_awaited(sitting)) == 1
    for number, haste, clock in wanted:
        if haste is Haste.PATIENT and no_hurry and not clock:
            continue
        # A new step, or a new pace, begins the pause again.
        view = sitting.view(number)
        steps = "+".join(sorted(set(view.offers.values())))
        key = f"{PREFIX}.{number}.{haste}.{game.epoch}.{view.timer}.{steps}"
        yield Timer(key, pause(sitting, haste, clock, reading))


def pause(sitting: Sitting, haste: Haste, clock: int | None, reading: int) -> int:
    game = sitting.game
    half_a_period = (game.period or timedelta.max) // timedelta(seconds=2)
    if haste is not Haste.PATIENT:
        return min(round((PAUSE[haste] + reading) * float(settings.BOT_SLOWNESS)), half_a_period)
    if clock:
        return clock // PATIENCES_IN_A_CLOCK
    if game.is_live:
        return min(PAUSE[haste] + reading, half_a_period)
    return chance_over_days(sitting, timedelta(seconds=half_a_period))


def chance_over_days(sitting: Sitting, least: timedelta) -> int:
    """No one loses their chance to a bot while they are asleep."""
    users = (sitting.seats[wait.seat].user for wait in sitting.rules.waiting(sitting.state))
    awake = min(least, WAKING_CHANCE)
    ends = [user.nights.after_waking_for(sitting.now, awake) for user in users if user]
    return round((max([sitting.now + least, *ends]) - sitting.now).total_seconds())


def time_to_read(sitting: Sitting) -> int:
    """People get time to read or hear what is new, before a bot covers it."""
    before = sitting.state_before
    old = sitting.rules.view(before, None) if before else None
    if old and old.outlook.scores != sitting.view(None).outlook.scores:
        return TIME_FOR_A_RESULT
    new = set(sitting.view(None).texts) - set(old.texts if old else ()) - {None}
    if not new:
        return 0
    if new <= revealed(sitting):  # an earlier turn, come back on view
        return 0
    present = (sitting.seats[number] for number in sitting.state.roster.present)
    people = {seat.pk for seat in present if not seat.is_bot}
    unread = (text for text in load_texts(new).values() if people - {text.seat_id})
    return max(map(length_in_seconds, unread), default=0)


def length_in_seconds(text: Text) -> int:
    listening = text.recording.seconds + LEAST_TIME_TO_READ if text.recording else 0
    return max(LEAST_TIME_TO_READ, listening, len(text.body) // LETTERS_A_SECOND)


def seat_of_timer(key: str) -> int | None:
    prefix, _, rest = key.partition(".")
    return int(rest.partition(".")[0]) if prefix == PREFIX else None


def patient_bots(table: Table) -> list[int]:
    """Those that are holding back for a person."""
    return [wish.number for wish in wishes(table) if wish.haste is Haste.PATIENT]


def people_awaited(table: Table) -> set[int]:
    return {wait.seat for wait in table.rules.waiting(table.state)} - bot_seats(table)


def wait_only_for(table: Table, number: int | None) -> bool:
    """Whether bots are holding back for this one person, who may then let them go ahead."""
    if not bot_seats(table) or people_awaited(table) != {number}:
        return False
    return bool(patient_bots(table))


def move(sitting: Sitting, number: int) -> None:
    seat, view, bots = sitting.seats[number], sitting.view(number), bot_seats(sitting)
    if sitting.kind.bot.haste(view, bots) is None:
        return
    texts = {pk: text.words for pk, text in load_texts(view.texts).items()}
    sight = Sight(view=view, cards=sitting.cards, texts=texts, bots=bots, memory=seat.memory)
    plan = sitting.kind.bot.plan(
        sight, rng_for(f"{sitting.game.seed}:bot", sitting.game.move_count)
    )
    chosen = plan.move
    if plan.text is not None:
        chosen = chosen.but(text=Text.objects.create(seat=seat, body=plan.text).pk)
    sitting.record(Played(number, chosen))
