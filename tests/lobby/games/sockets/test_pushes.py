"""tests/browser/test_connection.py has a page read real pushes."""

import json

import pytest

from lobby.games.actions import player
from lobby.games.board.assembly import Board, assemble
from lobby.games.sockets.pushes import SentRegions
from tests.support.tables import Party


def test_a_push_names_its_base_and_holds_what_has_changed_or_gone():
    sent, first = SentRegions(), {"bar": "a", "chat": "b", "host": "c"}
    assert json.loads(sent.push_for(Board(4, first))) == {
        "version": 4,
        "base": None,
        "regions": first,
    }
    second = Board(7, {"bar": "a", "chat": "B", "next": "d"})
    assert json.loads(sent.push_for(second)) == {
        "version": 7,
        "base": 4,
        "regions": {"chat": "B", "next": "d", "host": None},
    }
    assert json.loads(sent.push_for(second, whole=True)) == {
        "version": 7,
        "base": None,
        "regions": second.regions,
    }


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_pushes_add_up_to_each_board_and_are_a_fraction_of_it(db, decks, kind):
    party, sent, held, whole, pushed = Party(kind, 6), SentRegions(), {}, 0, 0
    for _ in range(30):
        party.step()
        board = party.board(1)
        push = sent.push_for(board)
        held = {n: html for n, html in (held | json.loads(push)["regions"]).items() if html}
        assert assemble(held) == board.html
        whole, pushed = whole + len(board.html), pushed + len(push)
    assert pushed < whole / 2


def test_a_chat_line_is_as_long_whether_or_not_it_names_a_card_in_the_hand(db, decks):
    lengths = set()
    for guess in (str, lambda picture: picture[::-1]):
        party, sent = Party(), SentRegions()
        sent.push_for(party.board(1))
        party.do(0, player.say, guess(party.table.cards[party.state.hands[1][0]].picture))
        regions = json.loads(sent.push_for(party.board(1)))["regions"]
        assert set(regions) == {"board", "keys", "chat"}
        lengths.add(len(regions["chat"].partition("<b>")[2]))
    assert len(lengths) == 1
