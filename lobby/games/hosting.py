"""What the host can do at a table. Each takes the locked table: pass it to `submit()`."""

from datetime import timedelta

from accounts.models import User
from lobby.engine import events
from lobby.engine.values import IllegalMove, Pace

from . import clocks, push
from .models import Game, Seat
from .sitting import Sitting


def admit_host_of_running_game(sitting: Sitting, host: User) -> Game:
    sitting.admit(host, as_host=True)
    if not sitting.game.is_running:
        raise IllegalMove("not_started" if sitting.game.is_open else "over")
    return sitting.game


def other_seat(sitting: Sitting, host: User, seat_id: int) -> Seat:
    sitting.admit(host, as_host=True)
    for seat in sitting.all_seats:
        if seat.pk == seat_id and seat.user != host and not seat.removed:
            return seat
    raise IllegalMove("no_such_player")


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
    game.paused = False
    game.epoch += 1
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


def hand_on(sitting: Sitting, host: User, seat_id: int) -> None:
    seat = other_seat(sitting, host, seat_id)
    if seat.user is None or seat.is_away or seat.is_gone:
        raise IllegalMove("cannot_host")
    sitting.game.host = seat.user
    sitting.announce("new_host", seat.user)
    push.after_commit(push.recheck, sitting.game.pk, host.pk)


def remove(sitting: Sitting, host: User, seat_id: int) -> None:
    seat = other_seat(sitting, host, seat_id)
    if seat.number is not None:
        sitting.happen(events.Resign(seat.number))
    seat.removed = True
    seat.save(update_fields=["removed"])
    sitting.announce("removed", seat.user)
    push.after_commit(push.recheck, sitting.game.pk, seat.user_id)
