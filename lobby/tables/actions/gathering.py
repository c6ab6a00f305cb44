"""Filling a table and starting its game. Each takes the locked table: pass it to `submit()`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext, gettext_noop

from accounts.languages import in_language
from accounts.models import User
from lobby.decks.editions import freeze
from lobby.decks.mixing import mix
from lobby.decks.models import Deck
from lobby.engine.log import Started
from lobby.engine.values import CardRef, IllegalMove, Pace, Setup
from lobby.games.account_hooks.memberships import apply_holiday
from lobby.games.deadlines import timers
from lobby.games.models import Game, Seat
from lobby.games.table import Table
from lobby.games.transaction.locked_table import LockedTable

from .. import codes
from ..strangers.blocks import kept_apart_from
from ..strangers.listing import is_public
from ..strangers.records import record_of
from . import latecomers

MOST_ASKING = 12
BOT_NAMES = (
    # Translators: this and the next eleven are bots. Any short, friendly names will do.
    gettext_noop("Bramble"),
    gettext_noop("Pip"),
    gettext_noop("Juniper"),
    gettext_noop("Moss"),
    gettext_noop("Wren"),
    gettext_noop("Clover"),
    gettext_noop("Fig"),
    gettext_noop("Sorrel"),
    gettext_noop("Tansy"),
    gettext_noop("Quill"),
    gettext_noop("Ember"),
    gettext_noop("Nettle"),
)


def check_open(game: Game) -> None:
    if not game.is_open:
        raise IllegalMove("cancelled" if game.status == Game.Status.CANCELLED else "started")


def check_takes_newcomers(table: Table) -> None:
    game = table.game
    if not game.is_running or game.practice:
        check_open(game)
    if game.locked:
        raise IllegalMove("locked")
    if table.free_seats < 1 or len(table.askers) >= MOST_ASKING:
        raise IllegalMove("full")


def join(table: LockedTable, user: User) -> None:
    """Take a seat or, once the game has started, ask the host for one."""
    game = table.game
    if seat := table.seat_of(user.pk):
        if seat.removed:
            raise IllegalMove("removed")
        return
    check_takes_newcomers(table)
    check_welcome(table, user)
    seat = Seat.objects.create(game=game, user=user, asking=game.is_running)
    table.all_seats.append(seat)
    table.mark_changed()
    if game.is_open:
        game.host = game.host or user  # a table that set itself up has none
        start_if_due(table)
    elif game.open_seats:
        game.open_seats -= 1
        latecomers.bring_in(table, seat)
    else:
        latecomers.tell_host(table, seat)


def check_welcome(table: Table, user: User) -> None:
    """At a table that is open to all, keep out who is blocked or misses too many deadlines."""
    game = table.game
    if not is_public(game) or user.pk == game.host_id:
        return
    here = {game.host_id, *(seat.user_id for seat in table.seats if not seat.removed)}
    if here & kept_apart_from(user.pk):
        raise IllegalMove("not_for_you")
    if game.minimum_kept and not record_of(user.pk).meets(game.minimum_kept):
        raise IllegalMove("too_many_missed", share=game.minimum_kept)


def start_if_due(table: LockedTable) -> None:
    """Start a table that is full, or whose time has come, if its host chose so and it can."""
    game = table.game
    is_full = game.starts_when_full and table.free_seats < 1
    if game.is_open and (is_full or (game.starts_at and game.starts_at <= table.now)):
        with suppress(IllegalMove):  # which comes before anything is changed
            begin(table)
            table.started_by_itself = True


def was_invited(user: User) -> bool:
    return user.seats.filter(game__practice=False, removed=False).exists()


def add_bot(table: LockedTable, host: User) -> None:
    table.require_host(host)
    check_open(table.game)
    if table.free_seats < 1:
        raise IllegalMove("full")
    new_bot(table)
    start_if_due(table)


def new_bot(table: LockedTable, number: int | None = None) -> None:
    if table.game.one_device:
        raise IllegalMove("one_device")
    taken = {seat.nickname for seat in table.seats}
    with in_language(table.game.language_code):
        names = [gettext(name) for name in BOT_NAMES]
    name = next((name for name in names if name not in taken), names[0])
    bot = Seat.objects.create(game=table.game, is_bot=True, nickname=name, number=number)
    table.all_seats.append(bot)
    table.mark_changed()


def change_deck(table: LockedTable, host: User, deck: Deck, *more_decks: Deck) -> None:
    table.require_host(host)
    game = table.game
    check_open(game)
    players, counts = (
        max(len(table.seats), table.rules.min_players),
        mix([deck, *more_decks]).counts(),
    )
    if shortfall := deck.needs.shortfall(counts, players):
        raise IllegalMove("deck_too_small", numbers=shortfall)
    game.max_seats = min(game.max_seats, deck.needs.seats(counts))
    if {deck, *more_decks} != set(game.chosen_decks()):
        game.deck = deck
        game.more_decks.set(more_decks)
        table.announce("new_deck", host)


def change_setup(
    table: LockedTable, host: User, decks: Sequence[Deck], fields: Mapping[str, Any]
) -> None:
    """Change a gathering table's decks, and these fields of its `Game`."""
    table.require_host(host)
    check_open(game := table.game)
    fields = {**fields, "max_seats": max(fields["max_seats"], len(table.seats))}
    if changes := {name: value for name, value in fields.items() if getattr(game, name) != value}:
        vars(game).update(changes)
        table.announce("new_setup", host)
    change_deck(table, host, *decks)
    start_if_due(table)


def lock(table: LockedTable, host: User, locked: bool) -> None:
    """Lock the table against newcomers, or unlock it with a new code."""
    table.require_host(host)
    game = table.game
    if not game.is_open and not game.is_running:
        raise IllegalMove("over")
    game.locked, game.code = locked, None if locked else codes.new_code()
    if locked and game.open_seats:
        game.open_seats = 0
        game.seats.update(replaced=False)
    table.mark_changed()


def cancel(table: LockedTable, host: User) -> None:
    table.require_host(host)
    check_open(table.game)
    mark_cancelled(table)


def mark_cancelled(table: LockedTable) -> None:
    game = table.game
    game.status, game.ended_at, game.code = Game.Status.CANCELLED, table.now, None
    table.mark_changed()


def start(table: LockedTable, host: User, first_seat_id: int | None = None) -> None:
    table.require_host(host)
    begin(table, first_seat_id)


def begin(table: LockedTable, first_seat_id: int | None = None) -> None:
    game, seats = table.game, table.seats
    check_open(game)
    if len(seats) < table.rules.min_players:
        raise IllegalMove("too_few", needed=table.rules.min_players, has=len(seats))
    if all(seat.is_bot for seat in seats):
        raise IllegalMove("only_bots")
    if not (decks := table.decks):
        raise IllegalMove("deck_gone")
    if shortfall := decks[0].needs.shortfall(mix(decks).counts(), len(seats)):
        raise IllegalMove("deck_too_small", numbers=shortfall)
    seat_ids = [seat.pk for seat in seats]
    if first_seat_id is not None and first_seat_id not in seat_ids:
        raise IllegalMove("no_such_player")

    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    game.edition = freeze(*decks)
    game.status, game.started_at, game.starts_at = Game.Status.RUNNING, table.now, None
    setup = Setup(
        players=len(seats),
        pace=Pace(game.pace),
        cards=tuple(CardRef(card.id, card.kind) for card in table.cards.values()),
        options=game.options,
        first=seat_ids.index(first_seat_id) if first_seat_id else 0,
    )
    table.apply(Started(setup))
    if game.time_limit:
        timers.call_last_turn_at(table, table.now + game.time_limit)
    for seat in seats:
        # Someone who sits down at a live table is there, holiday or not.
        if seat.user and seat.user.holiday_ends_at and not game.is_live:
            apply_holiday(table, seat.user)
