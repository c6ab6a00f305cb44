"""Bots at a table. Each sees only its own seat's view, and moves when its timer runs out."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings

from lobby.engine.bots import Haste, Sight
from lobby.engine.log import Played
from lobby.engine.values import Timer, rng_for

from .models import Seat, Text
from .sitting import Sitting
from .table import Table, load_texts

PREFIX = "bot"
PAUSE = {Haste.QUICK: 1, Haste.USUAL: 2, Haste.PATIENT: 45}
TIME_TO_READ = 6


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


def timers(sitting: Sitting) -> Iterator[Timer]:
    game, bots = sitting.game, bot_seats(sitting)
    if game.asleep or game.paused or not game.is_running:
        return
    for number in sorted(bots):
        view = sitting.view(number)
        if view.offers and (haste := sitting.kind.bot.haste(view, bots)):
            yield Timer(f"{PREFIX}.{number}.{haste}.{view.timer}", pause(sitting, haste))


def pause(sitting: Sitting, haste: Haste) -> int:
    game = sitting.game
    half_a_period = (game.period or timedelta.max) // timedelta(seconds=2)
    if haste is Haste.PATIENT:
        return min(PAUSE[haste], half_a_period) if game.is_live else half_a_period
    reading = TIME_TO_READ if game.is_live and has_news_to_read(sitting) else 0
    return round((PAUSE[haste] + reading) * float(settings.BOT_SLOWNESS))


def has_news_to_read(sitting: Sitting) -> bool:
    """People get time to read before a bot covers what is new."""
    before = sitting.state_before
    shown = set(sitting.rules.view(before, None).texts) if before else set()
    return bool(set(sitting.view(None).texts) - shown - {None})


def seat_of_timer(key: str) -> int | None:
    prefix, _, rest = key.partition(".")
    return int(rest.partition(".")[0]) if prefix == PREFIX else None


def patient_bots(table: Table) -> list[int]:
    """Those that are holding back for a person, in the order in which they would move."""
    timers = sorted((timer.due_at, key) for key, timer in table.timers.items() if timer.due_at)
    seats = (seat_of_timer(key) for _, key in timers if f".{Haste.PATIENT}." in key)
    return [seat for seat in seats if seat is not None]


def wait_only_for(table: Table, number: int | None) -> bool:
    """Whether bots are holding back for this one person, who may then let them go ahead."""
    if not patient_bots(table):
        return False
    return {wait.seat for wait in table.rules.waiting(table.state)} - bot_seats(table) == {number}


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
