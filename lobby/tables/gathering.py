"""Filling a table and starting its game. Each takes the locked table: pass it to `submit()`."""

from accounts.models import User
from lobby.decks.editions import freeze
from lobby.engine.log import Started
from lobby.engine.values import CardRef, IllegalMove, Pace, Setup
from lobby.games.models import Game, Seat
from lobby.games.people import apply_holiday
from lobby.games.sitting import Sitting


def check_open(game: Game) -> None:
    if not game.is_open:
        raise IllegalMove("cancelled" if game.status == Game.Status.CANCELLED else "started")


def join(sitting: Sitting, user: User) -> None:
    if seat := sitting.seat_of(user.pk):
        if seat.removed:
            raise IllegalMove("removed")
        return
    check_open(sitting.game)
    if len(sitting.seats) >= sitting.game.max_seats:
        raise IllegalMove("full")
    sitting.all_seats.append(Seat.objects.create(game=sitting.game, user=user))
    sitting.touch()


def cancel(sitting: Sitting, host: User) -> None:
    sitting.admit(host, as_host=True)
    check_open(sitting.game)
    sitting.game.status, sitting.game.ended_at = Game.Status.CANCELLED, sitting.now
    sitting.touch()


def start(sitting: Sitting, host: User, first_seat_id: int | None = None) -> None:
    sitting.admit(host, as_host=True)
    game, seats = sitting.game, sitting.seats
    check_open(game)
    if len(seats) < sitting.rules.min_players:
        raise IllegalMove("too_few", needed=sitting.rules.min_players, has=len(seats))
    if game.deck is None:
        raise IllegalMove("deck_gone")
    if shortfall := game.deck.needs.shortfall(game.deck.counts(), len(seats)):
        raise IllegalMove("deck_too_small", numbers=shortfall)
    seat_ids = [seat.pk for seat in seats]
    if first_seat_id is not None and first_seat_id not in seat_ids:
        raise IllegalMove("no_such_player")

    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    game.edition = freeze(game.deck)
    game.status, game.started_at = Game.Status.RUNNING, sitting.now
    setup = Setup(
        players=len(seats),
        pace=Pace(game.pace),
        cards=tuple(CardRef(card.id, card.kind) for card in sitting.cards.values()),
        options=game.options,
        first=seat_ids.index(first_seat_id) if first_seat_id else 0,
    )
    sitting.record(Started(setup))
    for seat in seats:
        # Someone who sits down at a live table is there, holiday or not.
        if seat.user and seat.user.holiday_ends_at and not game.is_live:
            apply_holiday(sitting, seat.user)
