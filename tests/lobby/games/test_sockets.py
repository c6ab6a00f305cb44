"""Real sockets, to a real server."""

import json
import re
from contextlib import ExitStack, suppress
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from lobby.games import hosting
from lobby.games.sockets.guard import MOST_SOCKETS
from tests.support.processes import Site
from tests.support.tables import Party, client_of, person


@pytest.fixture
def site(transactional_db):
    with Site() as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def open_socket(site):
    with ExitStack() as sockets:

        def open_one(path, session="", origin=site.url):
            headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}
            url = f"ws://127.0.0.1:{site.port}{path}socket/"
            options = {"origin": origin, "additional_headers": headers, "proxy": None}
            return sockets.enter_context(connect(url, open_timeout=60, **options))

        yield open_one


def session_of(user):
    return client_of(user).cookies[settings.SESSION_COOKIE_NAME].value


def post_form(site, session, path, **fields):
    token = "t" * 32
    cookies = f"{settings.SESSION_COOKIE_NAME}={session}; csrftoken={token}"
    headers = {"Cookie": cookies, "X-CSRFToken": token}
    urlopen(Request(site.url + path, urlencode(fields).encode(), headers), timeout=60).close()


def version(html):
    return int(re.search(r'data-version="(\d+)"', html)[1])


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.recv(30)
    return closed.value.rcvd.code


def test_only_those_at_the_table_connect_and_only_from_this_site(open_socket):
    party = Party()
    member = session_of(party.users[1])
    for path, session, origin in [
        (party.url, "", {}),
        (party.url, session_of(person()), {}),
        (party.url, member, {"origin": "https://elsewhere.example"}),
        (party.url, member, {"origin": "http://127.0.0.1:1"}),
        (party.url, member, {"origin": None}),
        ("/t/nothing/", member, {}),
        ("/screen/nothing/", member, {}),
        ("/elsewhere/", member, {}),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(path, session, **origin)
    assert "Your hand" in open_socket(party.url, member).recv(30)


def test_a_move_by_socket_reaches_the_others_and_a_lost_push_is_made_up_for(open_socket):
    party = Party()
    mover, other = (open_socket(party.url, session_of(user)) for user in party.users[:2])
    mover.recv(30)
    first = version(other.recv(30))
    fields = {"move": "claim", "step": "1", "key": "v1", "card": str(party.state.hands[0][0])}
    for attempt, status in ((1, 200), (2, 409)):
        mover.send(json.dumps({"id": attempt, "form": "move", "fields": fields}))
        answer = json.loads(next(message for message in mover if message.startswith("{")))
        assert (answer["id"], answer["status"]) == (attempt, status)
    assert "nothing was done twice" in answer["notice"]
    assert "Ana is telling a story" in other.recv(30)

    other.send(str(first + 1))
    assert "now" in json.loads(other.recv(30))
    party.step()  # in this process, whose pushes do not reach the server
    other.send(str(first + 1))
    assert version(other.recv(30)) == first + 2


def test_removal_and_signing_out_close_the_sockets_concerned(site, open_socket):
    party = Party(players=6)
    sessions = [session_of(user) for user in party.users]
    removed, leaving = (open_socket(party.url, session) for session in sessions[1:3])
    other_device = open_socket(party.url, session_of(party.users[2]))
    post_form(site, sessions[0], f"{party.url}remove/", seat=party.seat(1).pk)
    post_form(site, sessions[2], "/accounts/logout/")
    assert (close_code(removed), close_code(leaving)) == (4403, 4403)
    other_device.send(str(party.game.version_for(2)))
    assert next(message for message in other_device if message.startswith("{"))


def test_a_screen_whose_link_is_replaced_is_sent_no_board_of_the_new_link(site, open_socket):
    party = Party()
    party.do(0, hosting.set_screen, True)
    screen = open_socket(party.game.screen_path)
    screen.recv(30)
    post_form(site, session_of(party.users[0]), f"{party.url}screen/", open="yes")
    with pytest.raises(ConnectionClosed) as closed:
        screen.recv(30)
    assert closed.value.rcvd.code == 4403


def test_floods_nonsense_and_too_many_sockets_are_refused_with_a_code(open_socket):
    party = Party()
    flood, nonsense = (open_socket(party.url, session_of(user)) for user in party.users[:2])
    nonsense.send('{"id": 1, "form": "remove", "fields": {}}')
    assert close_code(nonsense) == 4400
    current = str(version(flood.recv(30)))
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flood.send(current)
    assert close_code(flood) == 4429

    session = session_of(party.users[2])
    for _ in range(MOST_SOCKETS):
        assert open_socket(party.url, session).recv(30)
    assert close_code(open_socket(party.url, session)) == 4409
