"""How the host keeps a game on time. Each takes the locked table: pass it to `submit()`."""

from datetime import datetime, timedelta

from accounts.models import User
from lobby.engine import events
from lobby.engine.values import IllegalMove, Pace

from ..consequences import check_foreseen
from ..deadlines import timers
from ..models import Draft, Game, Text
from ..notifications import queue
from ..table import Viewer
from ..transaction.locked_table import LockedTable
from .host_seats import other_seat


def require_host_of_running_game(table: LockedTable, host: User) -> Game:
    table.require_host(host)
    if not table.game.is_running:
        raise IllegalMove("not_started" if table.game.is_open else "over")
    return table.game


def pause(table: LockedTable, host: User) -> None:
    game = require_host_of_running_game(table, host)
    if game.paused:
        raise IllegalMove("repeated")
    game.paused = True
    table.announce("paused", host)


def resume(table: LockedTable, host: User) -> None:
    game = require_host_of_running_game(table, host)
    if not game.paused:
        raise IllegalMove("repeated")
    timers.end_pause(table)
    table.announce("resumed", host)


def extend(table: LockedTable, host: User, key: str = "") -> None:
    game = require_host_of_running_game(table, host)
    if not game.period or not any(timer.is_period for timer in table.timers.values()):
        raise IllegalMove("no_deadline")
    if key and game.messages.filter(key=key).exists():
        raise IllegalMove("repeated")
    timers.extend(table, game.period)
    queue.remind_of_new_deadline(table)
    table.announce("extended", host, key)


def change_pace(table: LockedTable, host: User, pace: Pace, period: timedelta | None) -> None:
    game = require_host_of_running_game(table, host)
    if game.one_device:
        raise IllegalMove("one_device")
    if (pace, period) == (game.pace, game.period):
        raise IllegalMove("same_pace")
    if pace != game.pace:
        table.apply_event(events.ChangePace(pace))
    game.pace, game.period = pace, period
    game.epoch += 1
    timers.restart_periods(table)
    table.announce("new_pace", host)


def require_host_of_live_game(table: LockedTable, host: User) -> None:
    if not require_host_of_running_game(table, host).is_live:
        raise IllegalMove("only_live")


def move_on(table: LockedTable, host: User, timer: str, telling: str = "") -> None:
    """End the stage. If someone is telling aloud, `telling` is "told" or "skipped"."""
    require_host_of_live_game(table, host)
    moving = table.kind.moving_on(table.view(None), table.names)
    teller = moving.teller if moving else None
    if teller is not None and telling == "told":
        count_as_told(table, teller, timer)
        table.announce("told_aloud", host)
    else:
        table.apply_event(events.MoveOn(timer))
        skipped = teller is not None and telling == "skipped"
        table.announce("skipped" if skipped else "moved_on", host)


def count_as_told(table: LockedTable, teller: int, timer: str) -> None:
    """Store an empty text for a story told aloud. What its teller has typed stays their draft."""
    seat = table.seats[teller]
    viewer = Viewer(seat.user, seat, is_host=False)
    drafts = Draft.objects.filter(seat=seat, slot=table.draft_slot(viewer))
    table.apply_event(events.MoveOn(timer, told=Text.objects.create(seat=seat).pk))
    if slot := table.draft_slot(viewer):
        drafts.update(slot=slot)


def go_on_without(table: LockedTable, host: User, seat_id: int, foreseen: str = "") -> None:
    """Make a player away, unless that would now do something that the host was not warned of."""
    require_host_of_live_game(table, host)
    seat = other_seat(table, host, seat_id)
    if seat.is_away:
        raise IllegalMove("away_already", seat=table.seats.index(seat))
    if seat.is_bot or seat.number not in table.state.roster.present:
        raise IllegalMove("no_such_player")
    event = events.Away(table.seats.index(seat), by_host=True)
    check_foreseen(table, event, foreseen)
    table.apply_event(event)
    table.announce("went_without", seat.user)


def call_last_turn(table: LockedTable, host: User) -> None:
    require_host_of_running_game(table, host)
    if table.state.last_turn:
        raise IllegalMove("repeated")
    table.apply_event(events.LastTurn())
    table.announce("last_turn", host)


def set_ending_time(table: LockedTable, host: User, when: datetime | None) -> None:
    require_host_of_running_game(table, host)
    timers.call_last_turn_at(table, when)
    table.mark_changed()


def finish(table: LockedTable, host: User) -> None:
    require_host_of_running_game(table, host)
    table.apply_event(events.Finish())
    table.announce("finished", host)
