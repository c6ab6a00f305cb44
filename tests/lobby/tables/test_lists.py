"""My games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.games.actions import player
from tests.support.tables import Party, words

pytestmark = pytest.mark.usefixtures("decks")


def test_each_table_has_a_picture_its_players_and_its_result():
    won = Party("storiez", 3).play_out()
    Party("storiez", won.users[:2]).do(0, player.resign)
    (winner,) = won.state.winners
    page = won.client(winner).get("/")
    assert "You won." in words(page)
    page = won.client(int(winner == 0)).get("/")
    assert f"Won by {won.users[winner].name}." in words(page)
    assert "No winner." in words(page)
    assert (page.text.count('class="row-picture"'), page.text.count('class="portrait"')) == (2, 5)


def test_more_tables_take_no_more_queries():
    party, counts = Party(), []
    for _ in range(2):
        client = party.client(0)
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        counts.append(len(made))
        Party(players=party.users)
    assert counts[0] == counts[1]
