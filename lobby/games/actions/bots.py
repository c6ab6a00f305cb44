"""Bots at a table. Each sees only its own seat's view, and moves when its timer runs out."""

from collections.abc import Iterator
from typing import NamedTuple

from accounts.languages import in_language
from lobby.engine.bots import Haste, Sight
from lobby.engine.log import Played
from lobby.engine.values import rng_for

from ..models import Reaction, Seat, Text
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
    bot, public = table.kind.bot, table.view(None)
    if bot.haste(view, bots) is None:
        return
    read = load_texts([*view.texts, *bot.rereads(seat.memory)])
    texts = {pk: text.words for pk, text in read.items()}
    with in_language(language := table.game.language_code):
        cards = table.cards
    sight = Sight(
        view=view, cards=cards, texts=texts, bots=bots, memory=seat.memory, language=language
    )
    plan = bot.plan(sight, rng_for(f"{table.game.seed}:bot", table.game.move_count))
    chosen = plan.move
    if plan.text is not None:
        chosen = chosen.but(text=Text.objects.create(seat=seat, body=plan.text).pk)
    table.apply(Played(number, chosen))
    story = table.kind.summarise(public, table.names).story
    # A reaction is seen by all, so one that came with a secret move would betray it.
    is_seen = table.view(None) != public and not view.chat.silence
    if is_seen and story and story.teller not in bots and story.text in read:
        react(table, seat, read[story.text])


def react(table: LockedTable, seat: Seat, text: Text) -> None:
    """Give a bot's reaction to a person's story. It is the same each time, and so counts once."""
    if text.erased or text.hidden:
        return
    bot, rng = table.kind.bot, rng_for(f"{table.game.seed}:{seat.number}", text.pk)
    if bot.react_in:
        kind = bot.react_in(text.words, rng, table.game.language_code)
    else:
        kind = bot.react(text.words, rng)
    if kind and Reaction.objects.get_or_create(text=text, seat=seat, kind=kind)[1]:
        table.mark_changed()
