import pytest

from lobby.decks.models import Deck
from lobby.games.registry import GAMES
from lobby.tables.actions.creating import create_table
from tests.support.tables import person

pytestmark = pytest.mark.usefixtures("decks")


def create(deck_of="factum", **fields):
    deck = Deck.objects.get(game=deck_of)
    return create_table(GAMES["factum"], person(), deck, pace="live", max_seats=6, **fields)


def test_a_new_table_has_a_code_and_its_host_at_it_unless_told_otherwise():
    game, bare = create(), create(seat_host=False, practice=True)
    assert (game.is_open, len(game.code), game.seats.get().user) == (True, 6, game.host)
    assert (bare.code, bare.seats.count()) == (None, 0)


def test_a_deck_that_the_host_may_not_use_is_left_off():
    assert create().deck is not None
    assert create(deck_of="storiez").deck is None
