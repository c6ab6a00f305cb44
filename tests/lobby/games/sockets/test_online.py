"""Who is online and who is writing: what real sockets are told, and what a socket forgets."""

import json
from types import SimpleNamespace

import pytest

from lobby.games.actions import host_seats
from lobby.games.sockets import online
from tests.lobby.games.sockets.test_consumer import open_socket, session_of, site
from tests.support.tables import Party

__all__ = ["open_socket", "site"]


def heard(socket, until):
    """The news that comes before the first for which `until` is true, and that one."""
    news = []
    while not (news and until(news[-1])):
        if "online" in (message := json.loads(socket.recv(30))):
            news.append(message)
    return news


def write(socket):
    """Say that the page's player is typing, and wait until the site has dealt with it."""
    socket.send("writing")
    socket.send("none")
    while json.loads(socket.recv(30)).get("base", 0) is not None:
        pass


@pytest.mark.slow
def test_only_the_known_teller_is_ever_shown_writing(open_socket):
    party = Party()
    party.move(1, "claim", card=party.view(1).hand[0])
    party.do(0, host_seats.set_screen, True)
    ids = [party.seat(number).pk for number in range(4)]
    plain = open_socket(party.url, session_of(party.users[3]), query="?regions")
    sockets = [
        open_socket(party.url, session_of(u), query="?regions&online") for u in party.users[:3]
    ]
    screen = open_socket(party.game.screen_path, query="?regions&online")
    for socket in (*sockets, screen):
        heard(socket, lambda news: news["online"] == ids[:3])
    _, teller, preparing = sockets

    write(preparing)
    write(teller)
    assert heard(screen, lambda news: news["writing"]) == [{"online": ids[:3], "writing": ids[1]}]
    party.move(1, "tell", text="Told")
    write(teller)  # of a story for later, now
    preparing.close()
    assert heard(screen, lambda news: True) == [{"online": ids[:2], "writing": None}]

    plain.send("none")
    assert ["online" in json.loads(plain.recv(30)) for _ in range(2)] == [False, False]


@pytest.fixture
def seats(monkeypatch):
    now = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(online, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    monkeypatch.setattr(online.broadcast, "send", lambda messages: None)
    return online.OnlineSeats(SimpleNamespace(game_id=1, seat_id=7, group="own")), now


def event(what, socket, seat=8):
    return {"what": what, "socket": socket, "seat": seat, "group": "other"}


def test_a_seat_is_online_until_its_last_page_has_left(seats):
    known, _ = seats
    assert known.hear(event(online.CAME, "phone"))["online"] == [8]
    assert known.hear(event(online.CAME, "tablet")) is None
    assert known.hear(event(online.LEFT, "phone")) is None
    assert known.hear(event(online.LEFT, "tablet"))["online"] == []


def test_a_socket_whose_process_died_is_forgotten(seats):
    known, now = seats
    known.hear(event(online.STAYS, "phone"))
    now.seconds += online.FORGET_AFTER
    assert known.beat()["online"] == []


def test_a_socket_hears_nothing_once_its_access_is_no_longer_being_checked(seats):
    known, now = seats
    now.seconds += online.TRUSTED_FOR + 1
    assert known.hear(event(online.WRITES, "phone")) is None
    assert known.beat() == {"online": [8], "writing": None}
