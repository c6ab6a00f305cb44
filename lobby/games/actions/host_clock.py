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
from ..transaction.locked_table import Sitting
from .host_seats import other_seat


def admit_host_of_running_game(sitting: Sitting, host: User) -> Game:
    sitting.admit(host, as_host=True)
    if not sitting.game.is_running:
        raise IllegalMove("not_started" if sitting.game.is_open else "over")
    return sitting.game


def pause(sitting: Sitting, host: User) -> None:
    game = admit_host_of_running_game(sitting, host)
    if game.paused:
        raise IllegalMove("repeated")
    game.paused = True
    sitting.announce("paused", host)


def resume(sitting: Sitting, host: User) -> None:
    game = admit_host_of_running_game(sitting, host)
    if not game.paused:
        raise IllegalMove("repeated")
    timers.end_pause(sitting)
    sitting.announce("resumed", host)


def extend(sitting: Sitting, host: User, key: str = "") -> None:
    game = admit_host_of_running_game(sitting, host)
    if not game.period or not any(timer.is_period for timer in sitting.timers.values()):
        raise IllegalMove("no_deadline")
    if key and game.messages.filter(key=key).exists():
        raise IllegalMove("repeated")
    timers.extend(sitting, game.period)
    queue.remind_of_new_deadline(sitting)
    sitting.announce("extended", host, key)


def change_pace(sitting: Sitting, host: User, pace: Pace, period: timedelta | None) -> None:
    game = admit_host_of_running_game(sitting, host)
    if (pace, period) == (game.pace, game.period):
        raise IllegalMove("same_pace")
    if pace != game.pace:
        sitting.happen(events.ChangePace(pace))
    game.pace, game.period = pace, period
    game.epoch += 1
    timers.restart_periods(sitting)
    sitting.announce("new_pace", host)


def admit_host_of_live_game(sitting: Sitting, host: User) -> None:
    if not admit_host_of_running_game(sitting, host).is_live:
        raise IllegalMove("only_live")


def move_on(sitting: Sitting, host: User, timer: str, telling: str = "") -> None:
    """End the stage. If someone is telling aloud, `telling` is "told" or "skipped"."""
    admit_host_of_live_game(sitting, host)
    moving = sitting.kind.moving_on(sitting.view(None), sitting.names)
    teller = moving.teller if moving else None
    if teller is not None and telling == "told":
        count_as_told(sitting, teller, timer)
        sitting.announce("told_aloud", host)
    else:
        sitting.happen(events.MoveOn(timer))
        skipped = teller is not None and telling == "skipped"
        sitting.announce("skipped" if skipped else "moved_on", host)


def count_as_told(sitting: Sitting, teller: int, timer: str) -> None:
    """Only its teller may send what they have typed, so that stays a draft where it can."""
    seat = sitting.seats[teller]
    viewer = Viewer(seat.user, seat, is_host=False)
    drafts = Draft.objects.filter(seat=seat, slot=sitting.draft_slot(viewer))
    sitting.happen(events.MoveOn(timer, told=Text.objects.create(seat=seat).pk))
    if slot := sitting.draft_slot(viewer):
        drafts.update(slot=slot)


def go_on_without(sitting: Sitting, host: User, seat_id: int, foreseen: str = "") -> None:
    """Make a player away, unless that would now do something that the host was not warned of."""
    admit_host_of_live_game(sitting, host)
    seat = other_seat(sitting, host, seat_id)
    if seat.is_away:
        raise IllegalMove("away_already", seat=sitting.seats.index(seat))
    if seat.is_bot or seat.number not in sitting.state.roster.present:
        raise IllegalMove("no_such_player")
    event = events.Away(sitting.seats.index(seat), by_host=True)
    check_foreseen(sitting, event, foreseen)
    sitting.happen(event)
    sitting.announce("went_without", seat.user)


def call_last_turn(sitting: Sitting, host: User) -> None:
    admit_host_of_running_game(sitting, host)
    if sitting.state.last_turn:
        raise IllegalMove("repeated")
    sitting.happen(events.LastTurn())
    sitting.announce("last_turn", host)


def set_ending_time(sitting: Sitting, host: User, when: datetime | None) -> None:
    admit_host_of_running_game(sitting, host)
    timers.call_last_turn_at(sitting, when)
    sitting.touch()


def finish(sitting: Sitting, host: User) -> None:
    admit_host_of_running_game(sitting, host)
    sitting.happen(events.Finish())
    sitting.announce("finished", host)
