"""The same people and settings again, with one press."""

from contextlib import suppress

from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games import push
from lobby.games.models import Game, Seat
from lobby.games.sitting import Sitting
from lobby.games.writing import submit

from . import gathering
from .codes import new_code

SETTINGS = (
    "kind_slug", "name", "pace", "period", "max_seats", "options",
    "deck", "time_limit", "call_url", "practice",
)  # fmt: skip


def arrange(sitting: Sitting, user: User) -> None:
    old, viewer = sitting.game, sitting.admit(user)
    if not old.is_finished:
        raise IllegalMove("not_over")
    if viewer.seat and viewer.seat.is_gone:
        raise IllegalMove("gone")
    if old.rematch_id:
        return

    staying = [
        s for s in sitting.seats if not s.is_gone and (s.is_bot or (s.user and s.user.is_active))
    ]
    host_seat = sitting.seat_of(old.host_id)
    host_stays = host_seat is None or host_seat in staying
    host = old.host if old.host and old.host.is_active and host_stays else user
    # A host who is left behind has seen the screen's link.
    screen_link, old.screen_link = old.screen_link if host == old.host else None, None
    old.save(update_fields=["screen_link"])
    new = Game.objects.create(
        host=host,
        code=new_code(),
        screen_link=screen_link,
        **{s: getattr(old, s) for s in SETTINGS},
    )
    seats = {
        seat.number: Seat.objects.create(
            game=new, user=seat.user, nickname=seat.nickname, is_bot=seat.is_bot, muted=seat.muted
        ).pk
        for seat in staying
    }
    first = seats.get(old.moves.get(number=0).entry["setup"]["first"])
    with suppress(IllegalMove):  # with too few left, the new table waits for more
        submit(new.pk, lambda fresh: gathering.start(fresh, host, first))
    old.rematch = new
    sitting.touch()
    push.after_commit(push.recheck, old.pk, None)
