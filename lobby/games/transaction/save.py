"""Writes down what a sitting changed, and all that follows from it."""

from collections.abc import Iterable

from lobby.engine.absence import Presence
from lobby.engine.events import Abandon, Back

from ..actions import bots
from ..deadlines import timers
from ..models import Game
from ..notifications import queue
from ..table import Viewer
from ..wording import ENDINGS
from . import queries, succession
from .locked_table import Sitting

GAME_COLUMNS = [field.attname for field in Game._meta.fields]
COPIED_TO_SEATS = ("presence", "wanted", "wait_key", "timer_key", "won")


def save(sitting: Sitting) -> list[Viewer]:
    """Returns the viewers who have something new to see."""
    game = sitting.game
    if not sitting.new_moves and not sitting.changed_for_all:
        return []
    versions = [(viewer.number, game.version_for(viewer.number)) for viewer in sitting.viewers()]

    succession.settle_vacant_seats(sitting)
    if sitting.new_moves:
        save_state(sitting)
    if sitting.state:
        timers.follow_state(sitting)
        queue.queue_for(sitting, copy_to_seats(sitting))
        replace_absent_host(sitting)
    game.revision += sitting.changed_for_all
    game.put_off_until, game.fault = None, ""
    before = sitting.columns_before
    changed = [name for name in GAME_COLUMNS if getattr(game, name) != before[name]]
    queries.update([game], *changed, "changed_at")  # so that no index is rewritten for nothing
    return [v for v in sitting.viewers() if (v.number, game.version_for(v.number)) not in versions]


def save_state(sitting: Sitting) -> None:
    game, rules, before = sitting.game, sitting.rules, sitting.state_before
    for bot in bots.bot_seats(sitting):
        # A bot that was waiting to follow a person misses the deadline with them.
        away = sitting.state.roster.seats[bot].presence is Presence.AWAY
        if away and not sitting.state.over:
            sitting.happen(Back(bot))
    if not sitting.state.over and not people(sitting, sitting.state.roster.remaining):
        sitting.happen(Abandon())  # only bots are left
    roster = sitting.state.roster
    queries.insert(sitting.new_moves)
    game.state = rules.dump(sitting.state)
    if rules.result(sitting.state) is not None:
        game.status, game.ended_at, game.paused = Game.Status.FINISHED, sitting.now, False
        game.code = None
        note_the_end(sitting)
    asleep = game.is_running and (sitting.state.asleep or not people(sitting, roster.present))
    sitting.fell_asleep = asleep and not game.asleep
    game.epoch += game.asleep and not asleep
    game.asleep = asleep

    game.view_revisions = dict(game.view_revisions)
    same_seats = before is not None and len(before.roster.seats) == len(roster.seats)
    for number in (None, *roster.everyone):
        if not same_seats or rules.view(before, number) != sitting.view(number):
            game.view_revisions[str(number)] = game.view_revisions.get(str(number), 0) + 1
            if number is not None and sitting.seats[number].is_bot:
                bots.remember(sitting, sitting.seats[number])


def note_the_end(sitting: Sitting) -> None:
    """Keep the players' names as they are now and, with no winner, the reason."""
    if not sitting.state.winners:
        causes = (event for event in sitting.announced if event in ENDINGS)
        sitting.game.end_reason = next(causes, "slept" if sitting.game.asleep else "")
    for seat in sitting.seats:
        seat.final_name = seat.user.name if seat.user else ""
    queries.update(sitting.seats, "final_name")


def people(sitting: Sitting, numbers: Iterable[int]) -> list[int]:
    return [number for number in numbers if not sitting.seats[number].is_bot]


def copy_to_seats(sitting: Sitting) -> list[queue.SeatChange]:
    changes = []
    for number, seat in enumerate(sitting.seats):
        view = sitting.view(number)
        wait = view.outlook.wait
        old = {field: getattr(seat, field) for field in COPIED_TO_SEATS}
        seat.presence = view.outlook.presence[number].value
        seat.wanted = wait.what if wait else ""
        seat.wait_key = f"{sitting.game.epoch}:{wait.what}:{wait.step}" if wait else ""
        seat.timer_key = (wait and view.timer) or ""
        seat.won = number in (view.outlook.winners or ())
        if changed := {field for field, value in old.items() if getattr(seat, field) != value}:
            changes.append(queue.SeatChange(seat, changed))
    queries.update([change.seat for change in changes], *COPIED_TO_SEATS)
    return changes


def replace_absent_host(sitting: Sitting) -> None:
    succession.follow_host(sitting)
