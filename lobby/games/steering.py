"""How the host keeps a game on time. Each takes the locked table: pass it to `submit()`."""

from datetime import datetime, timedelta

from accounts.models import User
from lobby.engine import events
from lobby.engine.values import IllegalMove, Pace

from . import clocks
from .models import Game
from .sitting import Sitting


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
    clocks.end_pause(sitting)
    sitting.announce("resumed", host)


def extend(sitting: Sitting, host: User, key: str = "") -> None:
    game = admit_host_of_running_game(sitting, host)
    if not game.period or not any(timer.is_period for timer in sitting.timers.values()):
        raise IllegalMove("no_deadline")
    if key and game.messages.filter(key=key).exists():
        raise IllegalMove("repeated")
    clocks.extend(sitting, game.period)
    sitting.announce("extended", host, key)


def change_pace(sitting: Sitting, host: User, pace: Pace, period: timedelta | None) -> None:
    game = admit_host_of_running_game(sitting, host)
    if (pace, period) == (game.pace, game.period):
        raise IllegalMove("same_pace")
    if pace != game.pace:
        sitting.happen(events.ChangePace(pace))
    game.pace, game.period = pace, period
    game.epoch += 1
    clocks.restart_periods(sitting)
    sitting.announce("new_pace", host)


def move_on(sitting: Sitting, host: User, timer: str) -> None:
    if not admit_host_of_running_game(sitting, host).is_live:
        raise IllegalMove("only_live")
    sitting.happen(events.MoveOn(timer))
    sitting.announce("moved_on", host)


def call_last_turn(sitting: Sitting, host: User) -> None:
    admit_host_of_running_game(sitting, host)
    if sitting.state.last_turn:
        raise IllegalMove("repeated")
    sitting.happen(events.LastTurn())
    sitting.announce("last_turn", host)


def set_ending_time(sitting: Sitting, host: User, when: datetime | None) -> None:
    admit_host_of_running_game(sitting, host)
    clocks.call_last_turn_at(sitting, when)
    sitting.touch()


def finish(sitting: Sitting, host: User) -> None:
    admit_host_of_running_game(sitting, host)
    sitting.happen(events.Finish())
    sitting.announce("finished", host)
