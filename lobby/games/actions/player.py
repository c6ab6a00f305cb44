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
from ..transaction.locked_table import Sitting
from . import bots


def play(
    sitting: Sitting, user: User, move: Move, writing: Writing | None = None, key: str = ""
) -> None:
    number = sitting.admit_player(user)
    seat = sitting.seats[number]
    if key and sitting.has_logged(key):
        raise IllegalMove("repeated")
    if writing:
        move = move.but(text=store(seat, writing).pk)
    sitting.record(Played(number, move), key)
    if writing and sitting.kind.true_stories:  # keep no earlier version of an edited story
        seat.texts.exclude(pk__in=access.readable(sitting, number)).delete()
    note_chapters_seen(seat, sitting.rules.chapter_count(sitting.state))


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


def say(sitting: Sitting, user: User, body: str, key: str = "") -> None:
    viewer = sitting.admit(user)
    chat = sitting.view(viewer.number).chat if sitting.state else Chat()
    if chat.silence:
        raise IllegalMove("silenced", silence=chat.silence)
    if key and sitting.game.messages.filter(key=key).exists():
        raise IllegalMove("repeated")
    Message.objects.create(game=sitting.game, author=user, topic=chat.topic, body=body, key=key)
    sitting.touch()


def go_away(sitting: Sitting, user: User, foreseen: str = "") -> None:
    event = events.Away(sitting.admit_player(user))
    consequences.check_foreseen(sitting, event, foreseen)
    sitting.happen(event)
    if sitting.state_before.roster.is_present(event.seat):
        sitting.announce("away", user)


def come_back(sitting: Sitting, user: User) -> None:
    sitting.happen(events.Back(sitting.admit_player(user)))


def resign(sitting: Sitting, user: User, foreseen: str = "") -> None:
    event = events.Resign(sitting.admit_player(user))
    consequences.check_foreseen(sitting, event, foreseen)
    sitting.happen(event)
    if not sitting.state_before.roster.is_gone(event.seat):
        sitting.announce("resigned", user)


def mute(sitting: Sitting, user: User, muted: bool) -> None:
    if seat := sitting.admit(user).seat:
        seat.muted = muted
        seat.save(update_fields=["muted"])
        if not muted:
            queue.tell_of_waiting_turns(user)
        sitting.touch()  # the host is shown who cannot be reached


def leave_it_to_a_bot(sitting: Sitting, user: User) -> None:
    number = sitting.admit_player(user)
    if not bots.wait_only_for(sitting, number):
        raise IllegalMove("no_bot_waits")
    bots.move(sitting, bots.patient_bots(sitting)[0])


def share_book(sitting: Sitting, user: User, wanted: bool) -> None:
    game = sitting.game
    sitting.admit_player(user)
    if not game.is_finished:
        raise IllegalMove("not_over")
    if wanted != bool(game.share_link):
        game.share_link = new_token() if wanted else None
        sitting.announce("shared" if wanted else "unshared", user)


def leave(sitting: Sitting, user: User) -> None:
    """Give up a seat, or the hosting, of a table that has not started."""
    game, viewer = sitting.game, sitting.admit(user)
    if sitting.state:
        raise IllegalMove("started")
    if viewer.seat:
        sitting.all_seats.remove(viewer.seat)
        viewer.seat.delete()
    if viewer.is_host:
        game.host = next((seat.user for seat in sitting.seats if seat.user), None)
    if game.host is None:
        game.status, game.ended_at, game.code = game.Status.CANCELLED, sitting.now, None
    sitting.touch()
