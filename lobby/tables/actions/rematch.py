"""A new table with the same settings, to which the same people are invited."""

from contextlib import suppress
from functools import partial
from typing import Any

from accounts.hooks import Hook
from accounts.models import User
from lobby.engine.values import IllegalMove
from lobby.games.models import Game, Seat
from lobby.games.notifications import queue
from lobby.games.sockets import broadcast
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit
from lobby.notices.models import Webhook

from . import gathering
from .creating import create_table

SETTINGS = (
    "name", "pace", "period", "max_seats", "options", "time_limit", "call_url", "practice",
    "language", "one_device", "has_chat", "has_recording",
)  # fmt: skip

#: Given the finished table, the new one, and who has set that up.
rematch_made: Hook[[Game, Game, User], None] = Hook()


def arrange(table: LockedTable, user: User) -> None:
    old, viewer = table.game, table.require_viewer(user)
    if not old.is_finished:
        raise IllegalMove("not_over")
    if viewer.seat and viewer.seat.is_gone:
        raise IllegalMove("gone")
    if old.is_in_event:
        raise IllegalMove("in_event")
    staying = sum(not seat.is_gone for seat in table.seats)
    if old.one_device and staying < table.rules.min_players:  # no one else could join
        raise IllegalMove("too_few", needed=table.rules.min_players, has=staying)
    if new := standing(old):
        submit(new.pk, partial(accept, old=table, user=user))
    else:
        set_up(table, user)


def standing(old: Game) -> Game | None:
    """The rematch, unless it was cancelled."""
    return None if old.rematch is None or old.rematch.is_cancelled else old.rematch


def set_up(table: LockedTable, user: User) -> None:
    """A new table for this player and the bots. The other people are asked."""
    old = table.game
    if old.rematch and old.rematch.host_id == old.host_id and old.rematch.screen_link:  # cancelled
        old.screen_link = take_screen_link(old.rematch)
    new = create_table(
        old.kind,
        user,
        old.deck,
        more_decks=list(old.more_decks.all()),
        seat_host=False,  # they keep their place in the order, and their nickname
        screen_link=take_screen_link(old) if user.pk == old.host_id else None,
        **{setting: getattr(old, setting) for setting in SETTINGS},
    )
    staying = [seat for seat in table.seats if not seat.is_gone and not seat.is_vacant]
    seats = {
        seat.number: Seat.objects.create(game=new, **kept_from(seat)).pk
        for seat in staying
        if seat.is_bot or seat.on_device or seat.user == user
    }
    old.rematch = new
    new.webhooks.add(*old.webhooks.filter(purpose=Webhook.Purpose.TABLE))
    rematch_made(old, new, user)
    if len(seats) == len(staying):  # there is no one to ask
        first = seats.get(old.moves.get(number=0).entry["setup"]["first"])
        with suppress(IllegalMove):  # with too few left, the new table waits for more
            submit(new.pk, lambda fresh: gathering.start(fresh, user, first))
    table.announce("rematch", user)
    queue.tell_of_rematch(table, new)


def accept(new: LockedTable, old: LockedTable, user: User) -> None:
    """Take a seat at the rematch. The old table's host is its host too."""
    is_new = not (new.seat_of(user.pk) or new.viewer(user.pk))
    if is_new and (seat := old.seat_of(user.pk)):
        gathering.join(new, user)
        taken = new.all_seats[-1]
        taken.nickname, taken.muted = seat.nickname, seat.muted
        taken.save(update_fields=["nickname", "muted"])
    if is_new and new.game.is_open:  # whoever set the table up could not bring these
        new.game.more_decks.add(*(d for d in old.game.chosen_decks() if d.owner_id == user.pk))
    if is_new and user.pk == old.game.host_id and new.game.is_open:
        new.game.host = user
        new.game.screen_link = new.game.screen_link or take_screen_link(old.game)
        new.announce("new_host", user)


def kept_from(seat: Seat) -> dict[str, Any]:
    fields = ("user", "nickname", "is_bot", "on_device", "muted")
    return {field: getattr(seat, field) for field in fields}


def take_screen_link(game: Game) -> str | None:
    """Remove a table's screen link and return it, so that the screen can follow its host."""
    link, game.screen_link = game.screen_link, None
    game.save(update_fields=["screen_link"])
    broadcast.after_commit(broadcast.recheck, game.pk, None)
    return link
