"""What happens at someone's tables when their account changes."""

from functools import partial

from django.db.models import F, Q, QuerySet

from accounts.models import User
from lobby.engine import events

from ..actions import player
from ..consequences import can_be_saved_by_a_newcomer
from ..deadlines.sweep import submit_or_put_off
from ..models import Draft, Game, Message, Reaction, Recording, Seat, Text
from ..sockets import broadcast
from ..stories import erasing, purge, recordings
from ..transaction.locked_table import LockedTable
from ..transaction.submit import submit

UNFINISHED = (Game.Status.OPEN, Game.Status.RUNNING)


def games_of(user: User, statuses: tuple[str, ...] = tuple(Game.Status)) -> list[int]:
    theirs = Q(pk__in=user.seats.values("game")) | Q(host=user)
    return list(Game.objects.filter(theirs, status__in=statuses).values_list("pk", flat=True))


def recheck_sockets(user: User) -> None:
    for game_id in games_of(user):
        broadcast.recheck(game_id, user.pk)


def refresh_tables(user: User) -> None:
    for game_id in games_of(user, UNFINISHED):
        submit_or_put_off(game_id, LockedTable.mark_changed)


def follow_holiday(user: User) -> None:
    for game_id in games_of(user, (Game.Status.RUNNING,)):
        submit_or_put_off(game_id, partial(apply_holiday, user=user))


def apply_holiday(table: LockedTable, user: User) -> None:
    seat = table.seat_of(user.pk)
    if seat is None or seat.number is None or seat.is_gone or not table.game.is_running:
        return
    if user.holiday_ends_at and not seat.is_away:
        table.actor = table.actor or table.viewer(user.pk)  # no mail about their own doing
        table.apply_event(events.Away(seat.number))
        table.announce("holiday", user)
    elif not user.holiday_ends_at and seat.on_holiday and seat.is_away:
        table.apply_event(events.Back(seat.number))
    seat.on_holiday = bool(user.holiday_ends_at)
    seat.save(update_fields=["on_holiday"])


def erase(user: User) -> list[str]:
    """Erase a user at all their tables.

    Returns a sentence for whatever could not be removed yet.
    """
    files = recordings.files_of(user)
    erase_whole(user.hosted_games.filter(one_device=True))
    for game_id in games_of(user):
        submit_or_put_off(game_id, partial(erase_at_table, user=user))
        broadcast.recheck(game_id, user.pk)
    erase_at_broken_tables(user)
    purge.forget_words()
    return recordings.warnings_about(files)


def erase_whole(games: QuerySet[Game]) -> None:
    """Delete these games for everyone, and close the pages that show them."""
    watchers = {*games.values_list("pk", "seats__user"), *games.values_list("pk", "host")}
    erasing.erase_games(games)
    for game_id, user_id in watchers | {(game_id, None) for game_id, _user in watchers}:
        broadcast.after_commit(broadcast.recheck, game_id, user_id)
    purge.forget_words()


def erase_at_broken_tables(user: User) -> None:
    """Erase a user's words by plain queries, in games whose `submit()` has failed."""
    broken = games_of(user)
    recordings.delete(Recording.objects.filter(seat__user=user))
    Text.objects.filter(seat__user=user).update(title="", body="", erased=True, shared=False)
    Draft.objects.filter(seat__user=user).delete()
    Message.objects.filter(Q(author=user) | Q(reply_to__seat__user=user)).delete()
    Reaction.objects.filter(Q(seat__user=user) | Q(text__seat__user=user)).delete()
    user.seats.update(user=None, nickname="", final_name="", asking=False)
    # Boards are cached, and pages are judged current, by the revision.
    Game.objects.filter(pk__in=broken).update(revision=F("revision") + 1)
    watchers = Seat.objects.filter(game__in=broken).values_list("game", "user")
    for game_id, user_id in set(watchers):
        broadcast.recheck(game_id, user_id)


def erase_at_table(table: LockedTable, user: User) -> None:
    game = table.game
    depart(table, user, for_good=True)
    if seat := table.seat_of(user.pk):
        erasing.erase(table, seat.texts.all())
        recordings.delete(seat.recordings.all())
        Draft.objects.filter(seat=seat).delete()
        seat.reactions.all().delete()
        seat.user, seat.nickname, seat.final_name, seat.asking = None, "", "", False
        seat.save(update_fields=["user", "nickname", "final_name", "asking"])
    if game.host == user:
        game.host = None
    game.messages.filter(author=user).delete()
    table.mark_changed()


def resign_everywhere(user: User) -> None:
    for game_id in games_of(user, UNFINISHED):
        submit_or_put_off(game_id, partial(depart, user=user))


def depart(table: LockedTable, user: User, for_good: bool = False) -> None:
    """Leave a table. The seat of someone who cannot return may be kept for the host to fill."""
    seat = table.seat_of(user.pk)
    if table.state is None and table.viewer(user.pk):
        player.leave(table, user)
    elif seat and seat.number is not None and table.game.is_running and not seat.is_gone:
        keep = (for_good or not user.is_active) and can_be_saved_by_a_newcomer(table, seat.number)
        table.apply_event(events.Away(seat.number) if keep else events.Resign(seat.number))
        table.announce("departed", None)
    elif seat and seat.asking:
        table.all_seats.remove(seat)
        seat.delete()
        table.mark_changed()


def has_tables(user: User) -> bool:
    return bool(games_of(user))


def only_table(user: User) -> str | None:
    games = games_of(user, UNFINISHED)
    return Game.objects.get(pk=games[0]).get_absolute_url() if len(games) == 1 else None


def share_a_table(guest: User, account: User) -> bool:
    shared = guest.seats.filter(game__status__in=UNFINISHED, game__seats__user=account)
    return shared.exists()


def merge_guest(guest: User, account: User) -> None:
    for game_id in games_of(guest):
        submit(game_id, partial(hand_over, old=guest, new=account))


def hand_over(table: LockedTable, old: User, new: User) -> None:
    """Give one user's place at a table to another, unless both have a seat."""
    seat = table.seat_of(old.pk)
    would_lock_host_out = seat and seat.removed and table.game.host_id == new.pk
    if would_lock_host_out or (seat and table.seat_of(new.pk)):
        return
    if seat:
        seat.user, seat.wait_key = new, ""  # so that the new user is told, if it is their turn
        seat.save(update_fields=["user", "wait_key"])
    if table.game.host_id == old.pk:
        table.game.host = new
    if table.game.stand_in_id == old.pk:
        table.game.stand_in = new
    table.game.messages.filter(author=old).update(author=new)
    table.mark_changed()
    broadcast.after_commit(broadcast.recheck, table.game.pk, old.pk)
