"""Writes down what a table changed, and all that follows from it."""

from collections.abc import Iterable

from lobby.engine.absence import Presence
from lobby.engine.events import Abandon, Back

from .. import hooks
from ..actions import bots
from ..deadlines import timers
from ..models import Game, Seat
from ..notifications import channels, queue
from ..table import Viewer
from ..wording import ENDINGS
from . import holder, queries, succession
from .locked_table import LockedTable

GAME_COLUMNS = [field.attname for field in Game._meta.fields]
COPIED_TO_SEATS = (
    "presence",
    "wanted",
    "wait_key",
    "timer_key",
    "won",
    "deadlines_kept",
    "deadlines_missed",
)


def save(table: LockedTable) -> list[Viewer]:
    """Write the table's changes, and return the viewers who have something new to see."""
    game = table.game
    if not table.new_moves and not table.changed_for_all:
        return []
    versions = [(viewer.number, game.version_for(viewer.number)) for viewer in table.viewers()]

    succession.settle_vacant_seats(table)
    if table.new_moves:
        save_state(table)
        if game.one_device:
            holder.follow_state(table)
    if table.state:
        timers.follow_state(table)
        queue.queue_for(table, copy_to_seats(table))
        channels.queue_for(table)
        succession.follow_host(table)
    if table.new_moves and game.is_finished:
        hooks.game_ended(table)
    game.revision += table.changed_for_all
    game.put_off_until, game.fault = None, ""
    before = table.columns_before
    changed = [name for name in GAME_COLUMNS if getattr(game, name) != before[name]]
    queries.update([game], *changed, "changed_at")  # so that no index is rewritten for nothing
    return [v for v in table.viewers() if (v.number, game.version_for(v.number)) not in versions]


def save_state(table: LockedTable) -> None:
    game, rules, before = table.game, table.rules, table.state_before
    for bot in bots.bot_seats(table):
        # A bot that was waiting to follow a person misses the deadline with them.
        away = table.state.roster.seats[bot].presence is Presence.AWAY
        if away and not table.state.over:
            table.apply_event(Back(bot))
    if not table.state.over and not people(table, table.state.roster.remaining):
        table.apply_event(Abandon())  # only bots are left
    roster = table.state.roster
    queries.insert(table.new_moves)
    game.state = rules.dump(table.state)
    if rules.result(table.state) is not None:
        game.status, game.ended_at, game.paused = Game.Status.FINISHED, table.now, False
        game.code, game.open_seats = None, 0
        note_the_end(table)
    asleep = game.is_running and (table.state.asleep or not people(table, roster.present))
    table.fell_asleep = asleep and not game.asleep
    woke_up = game.asleep and not asleep
    if woke_up:
        game.epoch += 1
    game.asleep = asleep

    game.view_revisions = dict(game.view_revisions)
    same_seats = before is not None and len(before.roster.seats) == len(roster.seats)
    is_public = not same_seats or rules.view(before, None) != table.view(None)
    for number in (None, *roster.everyone):
        if is_public or rules.view(before, number) != table.view(number):
            game.view_revisions[str(number)] = game.view_revisions.get(str(number), 0) + 1
            if number is not None and table.seats[number].is_bot:
                bots.remember(table, table.seats[number])


def note_the_end(table: LockedTable) -> None:
    """Keep the players' names as they are now and, with no winner, the reason."""
    if not table.state.winners:
        causes = (event for event in table.announced if event in ENDINGS)
        table.game.end_reason = next(causes, "slept" if table.game.asleep else "")
    for seat in table.seats:
        seat.final_name = seat.user.name if seat.user else ""
    queries.update(table.seats, "final_name")


def people(table: LockedTable, numbers: Iterable[int]) -> list[int]:
    return [number for number in numbers if not table.seats[number].is_bot]


def count_deadlines(table: LockedTable, seat: Seat, *, had_wait: bool) -> None:
    """A deadline is missed if the rules say so, and kept by a move that ends the seat's wait."""
    before, number = table.state_before, seat.number
    if before is None or number is None or number >= len(before.roster.seats):
        return
    if table.deadline_passed:
        seat.deadlines_missed += (
            table.state.roster.seats[number].misses > before.roster.seats[number].misses
        )
    elif had_wait and table.game.period and number in table.movers:
        seat.deadlines_kept += 1


def copy_to_seats(table: LockedTable) -> list[queue.SeatChange]:
    changes = []
    for number, seat in enumerate(table.seats):
        view = table.view(number)
        wait = view.outlook.wait
        old = {field: getattr(seat, field) for field in COPIED_TO_SEATS}
        seat.presence = view.outlook.presence[number].value
        seat.wanted = wait.what if wait else ""
        seat.wait_key = f"{table.game.epoch}:{wait.what}:{wait.step}" if wait else ""
        seat.timer_key = (wait and view.timer) or ""
        seat.won = number in (view.outlook.winners or ())
        count_deadlines(table, seat, had_wait=old["wait_key"] not in ("", seat.wait_key))
        if changed := {field for field, value in old.items() if getattr(seat, field) != value}:
            changes.append(queue.SeatChange(seat, changed))
    queries.update([change.seat for change in changes], *COPIED_TO_SEATS)
    return changes
