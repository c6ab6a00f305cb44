"""Plays a game on the pure rules, one entry at a time."""

import pytest

from lobby.engine.contract import whole_record
from lobby.engine.events import Away, Back, MoveOn, Resign
from lobby.engine.log import Expired, Happened, Played, Started, advance
from lobby.engine.values import IllegalMove, Pace
from lobby.games.registry import GAMES
from lobby.games.wording import refusal_in_words

LIVE, CORRESPONDENCE = Pace.LIVE, Pace.CORRESPONDENCE
both_paces = pytest.mark.parametrize("pace", list(Pace))


def words_for(refusal, slug):
    return refusal_in_words(refusal, GAMES[slug], [f"Player {seat}" for seat in range(99)])


class Driver:
    slug: str

    def __init__(self, setup, seed):
        self.rules, self.seed = GAMES[self.slug].rules, str(seed)
        self.state, self.entries = None, 0
        self.enter(Started(setup))

    def enter(self, entry):
        self.state = advance(self.rules, self.state, entry, self.seed, self.entries)
        self.entries += 1

    def move(self, seat, move_type, *args):
        """Make a move that is on offer."""
        self.enter(Played(seat, move_type(self.offers(seat)[move_type("", *args).kind], *args)))

    def refusal(self, seat, move):
        return self.refusal_of(Played(seat, move))

    def event_refusal(self, event):
        return self.refusal_of(Happened(event))

    def refusal_of(self, entry):
        with pytest.raises(IllegalMove) as refused:
            self.enter(entry)
        assert words_for(refused.value, self.slug)
        return refused.value.code

    def happen(self, *events):
        for event in events:
            self.enter(Happened(event))

    def away(self, *seats):
        self.happen(*map(Away, seats))

    def back(self, *seats):
        self.happen(*map(Back, seats))

    def resign(self, *seats):
        self.happen(*map(Resign, seats))

    def deadline(self, seat=None):
        """The clock that this seat is shown runs out."""
        self.enter(Expired(self.view(seat).timer))

    def move_on(self, told=None):
        self.happen(MoveOn(self.view().timer, told))

    def view(self, seat=None):
        return self.rules.view(self.state, seat)

    def offers(self, seat):
        return self.view(seat).offers

    def views_but(self, seat=-1):
        return [self.view(other) for other in (None, *self.seats) if other != seat]

    def record(self):
        return whole_record(self.slug, self.rules, self.state, lambda text: text and f"#{text}")

    @property
    def seats(self):
        return list(self.state.roster.everyone)

    @property
    def stage(self):
        return self.view().stage

    @property
    def scores(self):
        return list(self.view().outlook.scores)

    @property
    def winners(self):
        return self.rules.result(self.state)

    @property
    def presence(self):
        return list(self.view().outlook.presence)

    @property
    def timers(self):
        return self.rules.timers(self.state)

    @property
    def waits(self):
        return {wait.seat: wait.what for wait in self.rules.waiting(self.state)}

    @property
    def missed(self):
        return {seat for seat in self.seats if self.state.roster.seats[seat].misses}
