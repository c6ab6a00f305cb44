"""Real sockets, to a real server."""

import json
import re
from contextlib import ExitStack, suppress
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.models import User
from lobby.games.actions import host_seats, player
from lobby.games.sockets.guard import MOST_SOCKETS
from lobby.tables.actions import gathering
from tests.support.processes import Site
from tests.support.tables import Party, client_of, person

pytestmark = pytest.mark.slow


@pytest.fixture
def site(transactional_db):
    with Site() as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def open_socket(site):
    with ExitStack() as sockets:

        def open_one(path, session="", origin=site.url, query=""):
            headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}
            url = f"ws://127.0.0.1:{site.port}{path}socket/{query}"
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
        assert answer.get("repeated", False) is (attempt == 2)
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
    party.do(0, host_seats.set_screen, True)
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


def chat(socket, message="Hello"):
    socket.send(json.dumps({"id": 1, "form": "say", "fields": {"message": message}}))


def closes_with(socket):
    """The code that the socket is closed with, before any more is sent on it."""
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)
    return closed.value.rcvd.code


def test_a_socket_opens_only_for_the_user_that_its_page_was_made_for(open_socket):
    party = Party()
    ana, ben = party.users[:2]
    for session in (session_of(ben), session_of(person()), "", "expired-long-ago"):
        assert closes_with(open_socket(party.url, session, query=f"?user={ana.pk}")) == 4401
    assert "Your hand" in open_socket(party.url, session_of(ana), query=f"?user={ana.pk}").recv(30)

    party.do(0, host_seats.set_screen, True)
    assert open_socket(party.game.screen_path, session_of(ana), query="?user=None").recv(30)


def test_a_lost_private_change_is_made_up_for_on_a_socket_from_before_the_start(site, open_socket):
    party = Party(start=False, slow=True)
    sockets = [open_socket(party.url, session_of(user)) for user in party.users]
    for socket in sockets:
        socket.recv(30)
    party.do(0, gathering.start)
    seat = 1
    party.move(seat, "prepare", card=party.state.hands[seat][0], text="Once upon a time")
    shown = party.game.version_for(seat)
    party.move(seat, "prepare", card=party.state.hands[seat][0], text="Twice upon a time")
    assert party.game.version_for(seat) > party.game.version_for(None) == shown

    sockets[seat].send(str(shown))
    assert version(sockets[seat].recv(30)) == party.game.version_for(seat)


def test_no_board_or_move_passes_once_access_has_ended_though_no_push_said_so(open_socket):
    """Each change is made in this process, whose pushes do not reach the server."""
    party = Party(players=8)
    party.do(0, host_seats.set_screen, True)
    sessions = [session_of(user) for user in party.users]
    ended = {1: 4403, 2: 4403, 3: 4403, 4: 4403, 5: 4408}  # seat: close code

    def open_for(seat):
        query = f"?user={party.users[seat].pk}" if ended.get(seat) == 4408 else ""
        socket = open_socket(party.url, sessions[seat], query=query)
        socket.recv(30)
        return socket

    talking, beating, listening = ({seat: open_for(seat) for seat in ended} for _ in range(3))
    host, kept = open_for(0), open_for(6)
    screens = [open_socket(party.game.screen_path) for _ in range(2)]
    shown = [version(screen.recv(30)) for screen in screens]

    party.do(0, host_seats.remove, party.seat(1).pk)
    party.do(0, host_seats.set_screen, True)
    User.objects.filter(pk=party.users[2].pk).update(is_active=False)
    User.objects.filter(pk=party.users[3].pk).update(password="another")
    Session.objects.filter(pk__in=sessions[4:6]).delete()
    changed = client_of(party.users[6]).session.__class__(sessions[6])
    changed["something"] = "new"
    changed.save()

    for seat, code in ended.items():
        chat(talking[seat])
        beating[seat].send("0")
        assert (closes_with(talking[seat]), closes_with(beating[seat])) == (code, code)
    screens[0].send(str(shown[0]))
    assert closes_with(screens[0]) == 4403
    assert not party.game.messages.filter(event="").exists()

    chat(host, "Between us")
    assert "Between us" in kept.recv(30)
    assert closes_with(screens[1]) == 4403
    removed = listening.pop(1)  # boards are drawn only for those at the table
    assert {seat: closes_with(socket) for seat, socket in listening.items()} == {
        seat: ended[seat] for seat in listening
    }
    removed.send("0")
    assert closes_with(removed) == 4403


def test_a_board_may_be_larger_than_the_largest_message_that_a_page_may_send(open_socket):
    party = Party()
    for number in range(40):
        party.do(number % 4, player.say, "🦊" * 500)
    whole, in_frames = (open_socket(party.url, session_of(user)) for user in party.users[:2])
    assert whole.recv(30).count("🦊") == in_frames.recv(30).count("🦊") == 40 * 500
    in_frames.send(["0" * 40_000] * 2)
    assert closes_with(in_frames) == 4400
    whole.send("0" * 80_000)
    with pytest.raises(ConnectionClosed):
        whole.recv(30)
