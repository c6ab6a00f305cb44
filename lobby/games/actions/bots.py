"""Bots at a table. Each sees only its own seat's view, and moves when its timer runs out."""

from collections.abc import Iterator
from typing import NamedTuple

from lobby.engine.bots import Haste, Sight
from lobby.engine.log import Played
from lobby.engine.values import rng_for

from ..models import Seat, Text
from ..table import Table, load_texts
from ..transaction.locked_table import LockedTable


def bot_seats(table: Table) -> frozenset[int]:
    return frozenset(number for number, seat in enumerate(table.seats) if seat.is_bot)


def remember(table: LockedTable, seat: Seat) -> None:
    """Show a bot its new view."""
    assert seat.number is not None
    rng = rng_for(f"{table.game.seed}:memory:{seat.number}", table.game.move_count)
    memory = table.kind.bot.remember(dict(seat.memory), table.view(seat.number), rng)
    if memory != seat.memory:
        seat.memory = memory
        seat.save(update_fields=["memory"])


class Wish(NamedTuple):
    """A bot has a move, and wants to make it so soon."""

    number: int
    haste: Haste
    clock: int | None  # the seconds of a fixed timer that it plays against


def wishes(table: Table) -> Iterator[Wish]:
    game, bots = table.game, bot_seats(table)
    if not bots or not game.is_running:
        return
    fixed_clocks = {timer.key: timer.seconds for timer in table.rules.timers(table.state)}
    for number in sorted(bots):
        view = table.view(number)
        clock = fixed_clocks.get(view.timer or "")
        # A fixed timer stops for nothing, so neither do the bots that play against it.
        if (game.asleep or game.paused) and not clock:
            continue
        if view.offers and (haste := table.kind.bot.haste(view, bots)):
            yield Wish(number, haste, clock)


def patient_bots(table: Table) -> list[int]:
    """The seats of the bots that are holding back for a person."""
    return [wish.number for wish in wishes(table) if wish.haste is Haste.PATIENT]


def people_awaited(table: Table) -> set[int]:
    return {wait.seat for wait in table.rules.waiting(table.state)} - bot_seats(table)


def wait_only_for(table: Table, number: int | None) -> bool:
    """Whether bots are holding back for this one person, who may then let them go ahead."""
    if not bot_seats(table) or people_awaited(table) != {number}:
        return False
    return bool(patient_bots(table))


def move(table: LockedTable, number: int) -> None:
    seat, view, bots = table.seats[number], table.view(number), bot_seats(table)
    if table.kind.bot.haste(view, bots) is None:
        return
    texts = {pk: text.words for pk, text in load_texts(view.texts).items()}
    sight = Sight(view=view, cards=table.cards, texts=texts, bots=bots, memory=seat.memory)
    plan = table.kind.bot.plan(sight, rng_for(f"{table.game.seed}:bot", table.game.move_count))
    chosen = plan.move
    if plan.text is not None:
        chosen = chosen.but(text=Text.objects.create(seat=seat, body=plan.text).pk)
    table.apply(Played(number, chosen))
