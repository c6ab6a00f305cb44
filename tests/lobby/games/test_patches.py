"""tests/browser/test_connection.py has a page read real patches."""

import pytest

from lobby.games.board import Boards
from lobby.games.sockets.patches import Patcher, patch
from tests.support.tables import Party


def board(party, seat):
    table = party.table
    viewer = table.viewer(party.users[seat].pk)
    return Boards(table, [viewer]).render(viewer)


def test_a_patch_copies_unchanged_blocks_and_the_unchanged_tags_of_the_others():
    old = '<p id="a">One</p><p id="b">Two</p><ul id="c-1-old"><li>A long item</li><li>x</li></ul>'
    new = '<p id="a">One</p><p id="b">Two</p><ul id="c-1-new"><li>A long item</li></ul><hr id="d">'
    assert patch(old, old) == "0-4"
    assert patch(old, new) == '0-3 id="3~c-1-new"><1-3</ul><hr id="d">'


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_patches_are_a_fraction_of_the_boards(decks, kind):
    party, patcher, whole, sent = Party(kind, 6), Patcher(), 0, 0
    assert patcher.patch(first := board(party, 2)) == first
    for _ in range(25):
        party.step()
        whole += len(latest := board(party, 2))
        sent += len(patcher.patch(latest))
    assert sent < whole / 4


def test_a_right_guess_in_the_chat_makes_no_shorter_a_patch_than_a_wrong_one():
    def after_saying(guess):
        hand = '<p id="hand"><bdi>The lighthouse</bdi></p>'
        before = f'{hand}<p id="chat"><bdi>Hello</bdi></p>'
        return patch(before, f'{hand}<p id="chat"><bdi>{guess}</bdi></p>')

    right, wrong = after_saying("The lighthouse"), after_saying("The greenhouse")
    assert right.replace("light", "green") == wrong
