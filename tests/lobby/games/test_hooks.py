import pytest

from lobby.games import hooks
from lobby.games.actions import host_clock, player
from tests.support.tables import Party

pytestmark = pytest.mark.usefixtures("decks")


@pytest.fixture
def winners(monkeypatch):
    """The winning seats that the hook was shown, for each time that it ran."""
    heard = []
    monkeypatch.setattr(hooks.game_ended, "functions", [])
    hooks.game_ended.register(lambda table: heard.append([s.number for s in table.seats if s.won]))
    return heard


def test_the_end_of_a_game_is_told_once_with_its_winners(winners):
    party = Party("storiez", 2).play_out()
    party.do(0, player.say, "Good game")
    assert winners == [list(party.state.winners)] != [[]]


def test_a_game_that_ends_with_no_winner_is_told_too(winners):
    Party("storiez", 2).do(1, player.resign)
    assert winners == [[]]


def test_a_hook_that_fails_leaves_the_game_running(winners):
    hooks.game_ended.register(lambda table: 1 / 0)
    party = Party()
    with pytest.raises(ZeroDivisionError):
        party.do(0, host_clock.finish)
    assert party.game.is_running
