from datetime import timedelta

import pytest
from django.forms import model_to_dict
from django.test import Client
from django.utils import timezone

from lobby.games.actions import host_clock, host_seats, player
from lobby.games.models import Game
from lobby.games.sockets import broadcast
from tests.support.entrance import guest_at
from tests.support.tables import Party, client_of, person, words


def everything(party):
    game = party.game
    rows = (game.seats, game.messages, game.timers)
    return model_to_dict(game), [list(related.values()) for related in rows]


def last_seat(party):
    return {"seat": party.game.seats.latest("pk").pk}


def fields_for(party, action):
    """Also brings the table to where its host could take the action."""
    match action:
        case "admit" | "return-link":
            guest_at(party)
        case "resume":
            party.do(0, host_clock.pause)
        case "hide":
            party.do(2, player.say, "Rude")
            return {"what": "message", "id": party.game.messages.get().pk}
        case "move-on":
            return {"step": party.view(0).timer}
    return last_seat(party) | {
        "name": "Renamed",
        "locked": "yes",
        "open": "yes",
        "call_url": "https://call.example.org/",
        "when": (timezone.now() + timedelta(days=1)).strftime("%Y-%m-%dT%H:%M"),
        "pace": "correspondence",
        "minutes": 5,
        "hours": 24,
    }


BEFORE_THE_START = ["start", "cancel", "add-bot", "return-link"]
IN_PLAY = [
    "lock", "admit", "hide", "pause", "resume", "extend", "pace", "hand-on", "remove", "rename",
    "move-on", "last-turn", "ending-time", "finish", "call", "screen",
]  # fmt: skip


@pytest.mark.parametrize("action", BEFORE_THE_START + IN_PLAY)
def test_only_the_host_takes_a_hosts_action(action):
    party = Party(players=5, start=action in IN_PLAY)
    fields, url = fields_for(party, action), f"{party.url}{action}/"
    before = everything(party)
    assert "Only the host can do that." in words(party.post(1, action, **fields))
    assert client_of(person()).post(url, fields).status_code == 404
    assert Client().post(url, fields).url.startswith("/accounts/login/")
    assert everything(party) == before
    assert party.post(0, action, **fields).status_code in (200, 302)
    assert everything(party) != before


@pytest.fixture
def rechecked(monkeypatch, django_capture_on_commit_callbacks):
    """Runs an action, and gives the users whose sockets were told to ask again for access."""

    def run(act):
        told = set()
        monkeypatch.setattr(broadcast, "recheck", lambda game_id, user_id: told.add(user_id))
        with django_capture_on_commit_callbacks(execute=True):
            act()
        return told

    return run


def with_screen(**fields):
    party = Party(players=5, **fields)
    party.do(0, host_seats.set_screen, True)
    return party, party.game.screen_path


def test_a_host_who_hands_on_keeps_their_seat_and_the_screen_but_no_control(client):
    party, screen = with_screen()
    party.post(0, "hand-on", seat=party.seat(1).pk)
    assert [party.post(seat, "pause").status_code for seat in (0, 1)] == [409, 302]
    assert screen not in party.get(0, "options/").text
    assert client.get(screen).status_code == 200


def test_a_host_with_no_seat_who_hands_on_loses_the_table_and_its_screen(rechecked):
    party, screen = with_screen()
    Game.objects.update(host=(teacher := person()))
    client = client_of(teacher)
    told = rechecked(lambda: client.post(party.url + "hand-on/", last_seat(party)))
    assert told == {teacher.pk, None}
    assert client.get(party.url).status_code == client.get(screen).status_code == 404


@pytest.mark.parametrize("resigned", [False, True])
def test_a_removed_player_loses_every_page(rechecked, resigned):
    party, screen = with_screen()
    if resigned:
        party.do(4, player.resign)
    paths = ["", "options/", "moderate/", "chat/", "stories/"]
    assert {party.get(4, path).status_code for path in paths} == {200}
    field = f'name="seat" value="{party.seat(4).pk}"'
    assert field in party.get(0, "options/").text
    assert rechecked(lambda: party.post(0, "remove", **last_seat(party))) == {party.users[4].pk}
    assert {party.get(4, path).status_code for path in paths} == {404}
    options = party.get(0, "options/").text
    assert options.count(field) == options.count("/fill-seat/")
    assert Client().get(screen).status_code == 200


def test_removing_a_former_host_ends_the_screen_link_that_they_saw(client):
    party, screen = with_screen()
    party.post(0, "hand-on", seat=party.seat(1).pk)
    party.post(1, "remove", seat=party.seat(0).pk)
    assert client.get(screen).status_code == 404
    assert "The screen link has ended" in words(party.get(1))


def test_a_host_cannot_reach_a_seat_at_another_table():
    party, other = Party(), Party()
    for action in ("remove", "rename", "hand-on", "return-link", "admit"):
        assert party.post(0, action, name="X", **last_seat(other)).status_code == 409


def test_a_new_name_holds_only_at_this_table():
    party = Party()
    party.post(0, "rename", seat=party.seat(1).pk, name="Benjamin")
    assert (party.table.names[1], party.seat(1).user.name) == ("Benjamin", "Ben")


@pytest.mark.parametrize("again", ["yes", "no"])
def test_a_revoked_or_replaced_screen_link_shows_nothing(client, rechecked, again):
    party, screen = with_screen()
    assert "Ben" in client.get(screen).text
    assert rechecked(lambda: party.post(0, "screen", open=again)) == {None}
    assert (client.get(screen).status_code, "Ben" in client.get(screen).text) == (404, False)


def test_the_screen_shows_nothing_of_the_host_whose_browser_it_is_in():
    party, screen = with_screen()
    host = party.users[0]
    host.refused_email = host.email
    host.save()
    party.do(1, player.say, "Between us")
    for private in (host.email, "Between us", "hand-card", party.game.slug):
        assert private in party.get(0).text
        assert private not in party.client(0).get(screen).text


def test_the_screen_shows_the_qr_code_while_seats_are_open(client):
    party, screen = with_screen(start=False, max_seats=6)
    assert "QR code" in client.get(screen).text
    guest_at(party)
    assert "QR code" not in client.get(screen).text


@pytest.mark.parametrize("kind", ["factum", "storiez"])
@pytest.mark.slow
def test_a_rematch_asks_the_others_and_keeps_the_same_people_settings_and_screen(kind, client):
    party, screen = with_screen(kind=kind, name="Fridays")
    assert "not over yet" in words(party.post(1, "rematch"))
    party.do(4, player.resign)
    party.do(0, host_clock.finish)
    first = party.post(1, "rematch")
    assert [seat.user for seat in party.game.rematch.seats.all()] == [party.users[1]]
    assert "You are invited to the rematch." in words(party.get(2))
    assert "Ben has set up a rematch" in words(party.get(2))
    second, *_ = [party.post(seat, "rematch") for seat in (2, 0, 3, 3)]
    old, new = party.game, party.game.rematch
    assert first.url == second.url == new.get_absolute_url()
    assert new.is_open
    assert not new.timers.exists()
    assert {seat.user for seat in new.seats.all()} == set(party.users[:4])
    for setting in ("kind_slug", "name", "host", "pace", "period", "options", "deck"):
        assert getattr(new, setting) == getattr(old, setting)
    assert client.get(screen).context["game"] == new


def test_a_rematch_with_too_few_waits_for_more():
    party = Party()
    party.do(3, player.resign)
    if party.game.is_running:
        party.do(0, host_clock.finish)
    party.post(1, "rematch")
    assert party.game.rematch.is_open
