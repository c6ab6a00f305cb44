"""What a player can do at a table. Each takes the locked table: pass it to `submit()`."""

from accounts.models import User
from lobby.engine import events
from lobby.engine.log import Played
from lobby.engine.values import IllegalMove, Move
from lobby.engine.view import Chat

from .. import consequences
from ..forms.moves import Writing
from ..models import Draft, Message, Seat, Text, new_token
from ..notifications import queue
from ..stories import access
from ..transaction import queries
from ..transaction.locked_table import LockedTable
from . import bots, responses


def play(
    table: LockedTable, user: User, move: Move, writing: Writing | None = None, key: str = ""
) -> None:
    number = table.require_player(user)
    seat = table.seats[number]
    if key and table.has_logged(key):
        raise IllegalMove("repeated")
    if writing and writing.recording and not table.game.has_recording:
        raise IllegalMove("recording_off")
    if writing:
        move = move.but(text=store(seat, writing).pk)
    table.apply(Played(number, move), key)
    if writing and table.kind.true_stories:  # keep no earlier version of an edited story
        seat.texts.exclude(pk__in=access.readable(table, number)).delete()
    note_chapters_seen(seat, table.rules.chapter_count(table.state))


def store(seat: Seat, writing: Writing) -> Text:
    recording = seat.recordings.filter(key=writing.recording).first() if writing.recording else None
    if writing.recording and not recording:
        raise IllegalMove("no_recording")
    Draft.objects.filter(seat=seat).delete()
    return Text.objects.create(
        seat=seat, title=writing.title, body=writing.body, recording=recording
    )


def note_chapters_seen(seat: Seat, count: int) -> None:
    if count > seat.chapters_seen:
        seat.chapters_seen = count
        queries.update([seat], "chapters_seen")


def say(
    table: LockedTable, user: User, body: str, key: str = "", reply_to: int | None = None
) -> None:
    viewer = table.require_viewer(user)
    chat = table.view(viewer.number).chat if table.state else Chat()
    if not table.game.has_chat:
        raise IllegalMove("no_chat")
    responses.require_voice(table, viewer.number)
    if key and table.game.messages.filter(key=key).exists():
        raise IllegalMove("repeated")
    story = None if reply_to is None else responses.require_told(table, reply_to)
    Message.objects.create(
        game=table.game, author=user, topic=chat.topic, body=body, key=key, reply_to=story
    )
    table.mark_changed()


def go_away(table: LockedTable, user: User, foreseen: str = "") -> None:
    event = events.Away(table.require_player(user))
    consequences.check_foreseen(table, event, foreseen)
    table.apply_event(event)
    if table.state_before.roster.is_present(event.seat):
        table.announce("away", user)


def come_back(table: LockedTable, user: User) -> None:
    table.apply_event(events.Back(table.require_player(user)))


def resign(table: LockedTable, user: User, foreseen: str = "") -> None:
    event = events.Resign(table.require_player(user))
    consequences.check_foreseen(table, event, foreseen)
    table.apply_event(event)
    if not table.state_before.roster.is_gone(event.seat):
        table.announce("resigned", user)


def mute(table: LockedTable, user: User, muted: bool) -> None:
    if seat := table.require_viewer(user).seat:
        seat.muted = muted
        seat.save(update_fields=["muted"])
        if not muted:
            queue.tell_of_waiting_turns(user)
        table.mark_changed()  # the host is shown who cannot be reached


def leave_it_to_a_bot(table: LockedTable, user: User) -> None:
    number = table.require_player(user)
    if not bots.wait_only_for(table, number):
        raise IllegalMove("no_bot_waits")
    bots.move(table, bots.patient_bots(table)[0])


def share_book(table: LockedTable, user: User, wanted: bool) -> None:
    game = table.game
    table.require_player(user)
    if not game.is_finished:
        raise IllegalMove("not_over")
    if wanted != bool(game.share_link):
        game.share_link = new_token() if wanted else None
        table.announce("shared" if wanted else "unshared", user)


def leave(table: LockedTable, user: User) -> None:
    """Give up a seat, or the hosting, of a table that has not started."""
    game, viewer = table.game, table.require_viewer(user)
    if table.state:
        raise IllegalMove("started")
    if viewer.seat:
        table.all_seats.remove(viewer.seat)
        viewer.seat.delete()
    if viewer.is_host:
        game.host = next((seat.user for seat in table.seats if seat.user), None)
    if game.host is None:
        game.status, game.ended_at, game.code = game.Status.CANCELLED, table.now, None
    table.mark_changed()
