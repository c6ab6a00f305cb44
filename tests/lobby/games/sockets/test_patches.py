"""tests/browser/test_connection.py has a page read real patches."""

import pytest

from lobby.games.board.boards import Boards
from lobby.games.sockets.patches import Patcher
from tests.support.tables import Party


def board(party, seat):
    table = party.table
    viewer = table.viewer(party.users[seat].pk)
    return Boards(table, [viewer]).render(viewer)


def patch(old, new):
    patcher = Patcher()
    assert patcher.patch(old) == old
    return patcher.patch(new)


def test_a_patch_names_the_runs_of_blocks_that_are_unchanged():
    a, b, c = (f'<p id="{name}">Text</p>' for name in "abc")
    assert patch(a + b + c, a + b + c) == "0-4"
    assert patch(a + b + c, b + a + c) == '0-1 id="2-3 id="1-2 id="3-4'
    assert patch(a + b + c, a + b.replace("Text", "New") + c) == '0-2 id="b">New</p><p id="3-4'


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_patches_are_a_fraction_of_the_boards(decks, kind):
    party, patcher, whole, sent = Party(kind, 6), Patcher(), 0, 0
    assert patcher.patch(first := board(party, 2)) == first
    for _ in range(25):
        party.step()
        whole += len(latest := board(party, 2))
        sent += len(patcher.patch(latest))
    assert sent < whole / 2.5


def test_a_right_guess_in_the_chat_makes_no_shorter_a_patch_than_a_wrong_one():
    def after_saying(guess):
        hand = '<p id="hand"><bdi>The lighthouse</bdi></p>'
        before = f'{hand}<p id="chat"><bdi>Hello</bdi></p>'
        return patch(before, f'{hand}<p id="chat"><bdi>{guess}</bdi></p>')

    right, wrong = after_saying("The lighthouse"), after_saying("The greenhouse")
    assert right.replace("light", "green") == wrong
