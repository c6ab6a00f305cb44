"""A game as it stands, read once and shared by all who are shown it."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from accounts.hooks import Hook
from accounts.models import User
from accounts.portraits import all_different
from lobby.decks.editions import Face, faces_on
from lobby.decks.models import Deck
from lobby.engine.view import BaseView

from .models import Game, Recording, Seat, Text, Timer
from .player_names import told_apart
from .transaction import queries

#: Whether the owner of a private deck lets this table's group use it, though they have no seat.
lends_decks: Hook[[Game, int], bool] = Hook()


class Viewer(msgspec.Struct, frozen=True):
    """Someone who may see a table. With no seat, they know what an onlooker knows."""

    user: User | None
    seat: Seat | None
    is_host: bool

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None

    @property
    def is_guest(self) -> bool:
        return self.user is not None and self.user.is_guest

    @property
    def number(self) -> int | None:
        return self.seat.number if self.seat else None


# Whoever has the table's screen link.
ONLOOKER = Viewer(None, None, is_host=False)


def read_seats(game: Game) -> list[Seat]:
    seats = queries.seats_of(game)
    users = queries.read_by_id(User, [seat.user_id for seat in seats if seat.user_id])
    for seat in seats:
        seat.game, seat.user = game, users.get(seat.user_id or 0)
    return seats


def read_timers(game: Game) -> dict[str, Timer]:
    return {timer.key: timer for timer in queries.timers_of(game)}


class Table:
    """A game with its state, seats and timers loaded. It is only read: see `LockedTable`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.kind = game.kind
        self.rules = game.kind.rules
        self.state: Any = self.rules.load(game.state) if game.state else None
        self.all_seats = read_seats(game)
        seated = len(self.state.roster.seats) if self.state else 0
        for seat in self.all_seats:
            if seat.number is not None and seat.number >= seated:  # since the game's row was read
                seat.number, seat.asking = None, bool(self.state)
        self.timers = read_timers(game) if game.is_running else {}
        self.views: dict[int | None, BaseView] = {}
        if (host := self.seat_of(game.host_id)) and host.user:
            game.host = host.user  # spares a query

    @property
    def is_live(self) -> bool:
        return self.game.is_live

    @property
    def seats(self) -> list[Seat]:
        """The players, by seat number once the game has started."""
        if self.state is None:
            return [seat for seat in self.all_seats if not seat.removed]
        numbered = {seat.number: seat for seat in self.all_seats if seat.number is not None}
        return [numbered[number] for number in sorted(numbered)]

    @property
    def askers(self) -> list[Seat]:
        return [seat for seat in self.all_seats if seat.asking and not seat.removed]

    @property
    def free_seats(self) -> int:
        taken = sum(not seat.is_gone for seat in self.seats) - len(self.vacant_seats)
        return self.game.max_seats - taken

    @property
    def vacant_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_vacant] if self.game.is_running else []

    @property
    def names(self) -> list[str]:
        """A name for each seat. Namesakes are numbered, so that they can be told apart."""
        return list(told_apart(tuple(seat.name for seat in self.seats)))

    @property
    def portraits(self) -> tuple[str, ...]:
        """A portrait for each seat, no two the same."""
        return all_different(seat.portrait for seat in self.seats)

    @property
    def named_askers(self) -> list[tuple[Seat, str]]:
        names = told_apart(tuple(seat.name for seat in (*self.seats, *self.askers)))
        return list(zip(self.askers, names[len(self.seats) :], strict=True))

    @property
    def cards(self) -> Mapping[int, Face]:
        return self.cards_on(self.game.get_absolute_url())

    def cards_on(self, page: str) -> Mapping[int, Face]:
        """The cards as the table's page, its screen or its shared book serves them."""
        return faces_on(page, self.game.edition_id) if self.game.edition_id else {}

    @property
    def decks(self) -> list[Deck]:
        """The decks that it would start with. A private one's owner is here or in the circle."""
        return [
            d
            for d in self.game.chosen_decks()
            if not d.owner_id or self.viewer(d.owner_id) or any(lends_decks(self.game, d.owner_id))
        ]

    @property
    def next_holders(self) -> list[int]:
        """The seats that may take a shared device. It goes behind its cover between any two."""
        game, style = self.game, self.kind.one_device
        if not (game.one_device and game.is_running and style and game.holder is None):
            return []
        waits = () if style.is_joint(self.view(None)) else self.rules.waiting(self.state)
        return [wait.seat for wait in waits]

    @property
    def can_be_covered(self) -> bool:
        """Whether a shared device's holder may put it down. A teller finishes first."""
        style, holder = self.kind.one_device, self.game.holder
        if not (style and style.has_secrets) or holder is None:
            return False
        return self.kind.summarise(self.view(None), self.names).writer != holder

    def seat_of(self, user_id: int | None) -> Seat | None:
        seats = (seat for seat in self.all_seats if seat.user_id == user_id)
        return next(seats, None) if user_id else None

    def viewer(self, user_id: int | None) -> Viewer | None:
        """This user as a viewer, or None if they may not see the table.

        All access is decided here.
        """
        is_host = user_id is not None and user_id in (self.game.host_id, self.game.stand_in_id)
        if is_host and self.game.one_device:
            holder = self.game.holder
            return Viewer(self.game.host, None if holder is None else self.seats[holder], is_host)
        if (seat := self.seat_of(user_id)) and not seat.asking:
            return None if seat.removed else Viewer(seat.user, seat, is_host)
        return Viewer(self.game.host, None, is_host) if is_host else None

    def viewers(self) -> list[Viewer]:
        user_ids = dict.fromkeys([*(seat.user_id for seat in self.all_seats), self.game.host_id])
        viewers = [viewer for user_id in user_ids if (viewer := self.viewer(user_id))]
        return [*viewers, ONLOOKER] if self.game.screen_link else viewers

    def view(self, number: int | None) -> BaseView:
        if number not in self.views:
            self.views[number] = self.rules.view(self.state, number)
        return self.views[number]

    def draft_slot(self, viewer: Viewer) -> str | None:
        """Names the text that this viewer could be typing. A new name begins an empty draft."""
        if viewer.seat is None or viewer.number is None:
            return None
        slot, erasures = self.kind.draft_slot(self.view(viewer.number)), viewer.seat.erasures
        if slot and self.game.one_device:  # one player's late autosave must not be the next one's
            must_tell = self.kind.summarise(self.view(None), self.names).writer == viewer.number
            slot = f"{slot}-{viewer.number}" if must_tell else None
        return f"{slot}~{erasures}" if slot and erasures else slot

    def timer_for(self, number: int | None) -> Timer | None:
        return self.timers.get(self.view(number).timer or "") if self.state else None


def table_at(slug: str) -> Table | None:
    game = Game.objects.filter(slug=slug).first()
    return Table(game) if game else None


def table_on_screen(token: str) -> Table | None:
    game = Game.objects.filter(screen_link=token).first()
    return Table(game) if game else None


def load_texts(ids: Iterable[int | None]) -> dict[int, Text]:
    texts = queries.read_by_id(Text, list({text_id for text_id in ids if text_id is not None}))
    spoken = [text.recording_id for text in texts.values() if text.recording_id]
    recordings = queries.read_by_id(Recording, spoken)
    for text in texts.values():
        text.recording = recordings.get(text.recording_id or 0)
    return texts
