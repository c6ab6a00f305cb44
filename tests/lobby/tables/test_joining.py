import pytest
from django.test import Client
from django.utils.html import escape

from accounts.models import SiteRules, User
from lobby.games.actions import host_seats
from lobby.tables.actions import gathering
from tests.support.entrance import guest_at, invitation_of, user_of
from tests.support.tables import Party, client_of, person, words


def with_code(**fields):
    party = Party(start=False, **fields)
    party.do(0, gathering.lock, False)
    return party


def test_a_link_and_a_name_give_a_seat():
    party = Party(start=False)
    client = guest_at(party, time_zone="Asia/Tokyo")
    assert (user_of(client).name, user_of(client).time_zone) == ("Gran", "Asia/Tokyo")
    assert "5 of 8 seats taken" in words(client.get(party.url))
    assert client.get(invitation_of(party)).url == party.url


@pytest.mark.parametrize("seats", [5, 8])
def test_a_double_tap_seats_one_guest_even_in_the_last_seat(seats):
    party = Party(start=False, max_seats=seats)
    key = Client().get(invitation_of(party)).context["form"]["key"].value()
    first, second = guest_at(party, key=key), guest_at(party, key=key)
    assert user_of(first) == user_of(second)
    assert party.game.seats.count() == 5


def test_namesakes_get_a_seat_each_and_are_told_apart():
    party = Party(start=False)
    guest_at(party, "Sam"), guest_at(party, "sam", who="other")
    assert party.table.names[-2:] == ["Sam", "sam (2)"]


def test_a_full_table_makes_no_guest(client):
    page = client.post(invitation_of(Party(start=False, max_seats=4)), {"name": "Gran"})
    assert "Every seat" in words(page)
    assert not User.objects.filter(name="Gran").exists()


@pytest.mark.slow
def test_35_guests_behind_one_router_join_by_code_within_a_minute(clock):
    parties = [with_code(players=1, max_seats=8) for _ in range(5)]
    for number in range(35):
        client = Client()
        client.get("/join/", {"code": "typo"})
        invitation = client.get("/join/", {"code": parties[number % 5].game.code}).url
        client.post(invitation, {"name": f"Pupil {number}"})
    assert [party.game.seats.count() for party in parties] == [8] * 5


def test_a_code_is_read_in_any_case_and_spacing(client):
    party = with_code()
    assert client.get("/join/", {"code": " ".join(party.game.code.lower())}).url == invitation_of(
        party
    )


@pytest.mark.parametrize("closing", ["cancel", "lock"])
def test_a_code_ends_when_the_table_closes_to_newcomers(client, closing):
    party = with_code()
    code = {"code": party.game.code}
    assert client.get("/join/", code).status_code == 302
    party.post(0, closing, locked="yes")
    assert "No table has that code" in words(client.get("/join/", code))


@pytest.mark.parametrize(
    ("guesser", "same", "other"),
    [("192.0.2.1", "192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")],
)
@pytest.mark.slow
def test_100_wrong_codes_stop_a_network_for_ten_minutes(client, clock, guesser, same, other):
    code = with_code().game.code

    def status(typed, address):
        return client.get("/join/", {"code": typed}, REMOTE_ADDR=address).status_code

    assert {status("AAAAAA", guesser) for _ in range(100)} == {422}
    assert (status(code, same), status(code, other)) == (429, 302)
    clock.jump(minutes=10)
    assert status(code, same) == 302


def test_a_locked_table_shows_nothing_and_seats_no_one_until_it_is_unlocked(client):
    party = Party(start=False)
    party.post(0, "lock", locked="yes")
    page = client.post(invitation_of(party), {"name": "Gran"})
    assert (page.status_code, "Ben" in page.text) == (404, False)
    party.post(0, "lock", locked="no")
    assert client.post(invitation_of(party), {"name": "Gran"}).url == party.url


def test_with_guests_off_neither_a_new_nor_an_old_guest_takes_a_seat():
    old, party = guest_at(Party(start=False)), Party(start=False)
    SiteRules.objects.create(guests=False)
    for client in (Client(), old):
        assert "Sign up to join" in words(client.post(invitation_of(party), {"name": "Gran"}))
    assert party.game.seats.count() == 4
    assert client_of(person()).post(invitation_of(party)).url == party.url


def test_someone_removed_cannot_come_back_or_see_who_is_there():
    party = Party(start=False)
    party.do(0, host_seats.remove, party.seat(1).pk)
    page = party.client(1).post(invitation_of(party))
    assert "has not given you a seat" in words(page)
    assert "Cleo" not in page.text
    assert party.get(1).status_code == 404


def test_a_latecomer_sees_nothing_until_admitted_and_the_table_is_warned():
    party = Party()
    late = guest_at(party)
    assert "Ben" not in late.get(invitation_of(party)).text
    assert late.get(party.url).url == invitation_of(party)
    assert "Gran asks to join, and would be able to read the earlier" in words(party.get(1))
    party.post(0, "admit", seat=party.table.askers[0].pk)
    assert late.get(invitation_of(party)).url == party.url
    assert party.table.names[4] == "Gran"
    assert "can read the earlier stories" in words(party.get(1))


def test_a_declined_latecomer_is_told_and_cannot_ask_again():
    party = Party()
    late = guest_at(party)
    party.post(0, "remove", seat=party.table.askers[0].pk)
    assert "has not given you a seat" in words(late.post(invitation_of(party), {"name": "Gran"}))
    assert party.table.askers == []


def test_two_latecomers_do_not_share_the_last_seat():
    party = Party(max_seats=5)
    guest_at(party), guest_at(party, "Gramps")
    pages = [party.post(0, "admit", seat=seat.pk) for seat in party.table.askers]
    assert [page.status_code for page in pages] == [302, 409]


@pytest.mark.parametrize("name", ["<b>x</b>\"'&{{7}}%s", "👩‍👩‍👧 李雷 مريم Ωλ"])
@pytest.mark.slow
def test_a_name_stays_text_on_every_page(name):
    host = person(name)
    party = Party(players=[host, person()], start=False, listed=True)
    guest = guest_at(party, name + "!")
    party.do(0, host_seats.set_screen, True)
    pages = [
        *(party.get(0, path) for path in ("", "options/", "moderate/")),
        *(
            party.client(0).get(path)
            for path in ("/", "/hosting/", "/tables/", "/accounts/settings/")
        ),
        Client().get(invitation_of(party)),
        Client().get(party.game.screen_path),
        guest.get(f"/accounts/return/{user_of(guest_at(party)).return_key}/"),
        party.post(0, "return-link", seat=party.game.seats.get(user=user_of(guest)).pk),
    ]
    for page in pages:
        assert escape(name) in page.text
        assert "<b>x" not in page.text
