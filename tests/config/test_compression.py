"""Which pages are compressed, and how a page with no socket is spared a board that it has."""

import gzip

import pytest
from django.urls import get_resolver

from config.middleware.compression import HOLD_NO_SECRET
from lobby.games.actions import host_seats, player
from tests.support.tables import Party

pytestmark = pytest.mark.usefixtures("decks")

GZIP, HTMX = {"Accept-Encoding": "gzip"}, {"HX-Request": "true"}


def test_pages_with_no_secret_are_compressed(client):
    party = Party()
    party.do(0, host_seats.set_screen, True)
    for path in ("/rules/factum/", party.game.screen_path):
        answer = client.get(path, headers=GZIP)
        assert len(answer.content) < len(gzip.decompress(answer.content)) / 2
        assert "Content-Encoding" not in client.get(path)
    assert set(get_resolver().reverse_dict) >= HOLD_NO_SECRET


def test_nothing_is_compressed_that_has_a_secret_beside_what_others_write():
    party = Party()
    host = party.client(0)
    answers = [
        host.get(party.url, headers=GZIP),
        host.get(party.url, headers=GZIP | HTMX),
        host.post(f"{party.url}say/", {"message": "Hello"}, headers=GZIP | HTMX),
        host.get(f"{party.url}options/", headers=GZIP),
        host.get("/", headers=GZIP),
        host.get("/tables/", headers=GZIP),
    ]
    assert {(each.status_code, each.get("Content-Encoding")) for each in answers} == {(200, None)}


def test_a_poll_is_sent_a_board_only_if_its_page_is_behind():
    party = Party()
    party.do(0, host_seats.set_screen, True)
    for path, seat in ((party.url, 1), (party.game.screen_path, None)):
        headers = HTMX | {"Board-Version": str(party.game.version_for(seat))}
        assert party.client(1).get(path, headers=headers).status_code == 204
        party.do(0, player.say, "Hello")
        assert 'id="board"' in party.client(1).get(path, headers=headers).text
