"""A move, and a page, ask the database the same whatever the table's size or age."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.games.board.chat import recent_lines
from lobby.games.board.responses import stored_reactions
from lobby.games.board.words import stored_words
from tests.support.tables import Party

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("decks")]


def queries(call):
    stored_words.cache_clear()
    recent_lines.cache_clear()
    stored_reactions.cache_clear()
    with CaptureQueriesContext(connection) as made:
        assert call().status_code in (200, 302)
    return len(made)


def cost(players, turn, slow):
    party = Party(players=players, slow=slow, options={"target": 1000})
    party.play_until(lambda state: len(state.history) == turn - 1 and state.stage == "choose")
    judge = party.state.turn.judge
    party.get(judge)
    party.get(0)
    return queries(party.poster(judge, "choose", guessing="judge")), queries(lambda: party.get(0))


@pytest.mark.parametrize(("slow", "ceilings"), [(False, (27, 11)), (True, (34, 15))])
def test_a_move_and_a_page_stay_under_their_ceilings(slow, ceilings):
    move, page = cost(6, 2, slow)
    assert move <= ceilings[0]
    assert page <= ceilings[1]


@pytest.mark.slow
def test_queries_are_the_same_with_4_or_12_players_and_in_turn_1_or_30():
    assert cost(4, 1, False) == cost(12, 1, False) == cost(4, 30, False)


@pytest.mark.slow
def test_queries_at_a_slow_table_are_the_same_with_4_or_12_players():
    assert cost(4, 1, True) == cost(12, 1, True)
