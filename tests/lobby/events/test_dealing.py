"""From one code to even, legal tables."""

from itertools import combinations

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.models import Claim, User
from accounts.personal_data import delete_account, export
from lobby.events import attendees, dealing, hosting
from lobby.events.models import Event
from lobby.games.actions import host_clock
from lobby.games.transaction.submit import submit
from tests.support import entrance
from tests.support.events import Crowd
from tests.support.tables import Party, client_of, person, words

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize(("fewest", "most"), [(2, 8), (4, 12)])
def test_any_crowd_divides_into_even_legal_tables_no_larger_than_need_be(fewest, most):
    for size in range(fewest, most + 1):
        for people in range(fewest, 201):
            count = dealing.table_count(people, size, fewest, most)
            smallest, largest = people // count, -(-people // count)
            assert fewest <= smallest <= largest <= most
            assert largest <= size or people // (count + 1) < fewest


def test_a_crowd_that_the_cards_cannot_seat_is_told_why():
    with pytest.raises(ValidationError, match="5 people do not divide into tables of 4 to 4"):
        dealing.table_count(5, 4, 4, 4)
    assert "needs at least 4 players, and 3 have come" in words(
        Crowd("factum", 3, start=False).start()
    )


def test_a_code_and_a_name_lead_to_a_table(client):
    crowd = Crowd(people=9, start=False)
    invitation = client.get("/join/", {"code": crowd.event.code.lower()}, follow=True)
    assert "Teacher is the host, and can read along" in words(invitation)
    assert "Pupil" not in invitation.text
    guest, page = crowd.join("Gran")
    assert "You are in, Gran" in words(page)
    assert "10 people are here" in words(crowd.host.get(crowd.url))
    assert "HX-Redirect" not in guest.get(crowd.url, headers=HTMX)
    crowd.start(), crowd.post("start", sitting=0)
    assert crowd.sizes == [4, 3, 3]
    table = guest.get(guest.get(crowd.url, headers=HTMX)["HX-Redirect"])
    assert "can read along at every table" in words(table)
    assert [party.game.code for party in crowd.parties] == [None] * 3


def test_the_host_moves_people_first_and_an_illegal_table_stops_the_start():
    crowd = Crowd(people=6, start=False, table_size=3)
    crowd.post("people", do="plan")
    first = list(crowd.event.present.filter(planned_table=1))
    crowd.post("people", do="move", people=[each.pk for each in first[:2]], table=2)
    assert "Table 1 has 1, and needs from 2 to 8" in words(crowd.start())
    assert not crowd.event.games.exists()
    crowd.add(1)
    crowd.start()
    assert crowd.parties[0].users == [first[2].user, crowd.users[-1]]
    assert crowd.sizes == [2, 5]


def test_latecomers_go_to_the_table_with_most_room_and_then_to_a_new_one():
    crowd = Crowd(people=7)
    crowd.add(1)
    assert crowd.sizes == [4, 4]
    crowd.add(9)
    assert crowd.sizes == [8, 8]
    assert "Waiting for a seat: Pupil Q." in words(crowd.host.get(crowd.url))
    assert "No seat is free" in words(client_of(crowd.users[-1]).get(crowd.url))
    crowd.add(1)
    assert crowd.sizes == [8, 8, 2]


def test_mixing_parts_those_who_sat_together_and_their_pages_follow():
    crowd = Crowd(people=9, table_size=3)

    def pairs():
        return {frozenset(two) for party in crowd.parties for two in combinations(party.users, 2)}

    before, old = pairs(), crowd.parties[0]
    assert "still playing" in words(crowd.start())
    crowd.post("steer", do="finish")
    assert old.post(0, "rematch").status_code == 409
    assert f"{crowd.url}my-table/" in old.get(0).text
    assert old.client(0).get(f"{crowd.url}my-table/", headers=HTMX).status_code == 204
    crowd.start()
    assert (crowd.sizes, before & pairs()) == ([3, 3, 3], set())
    assert "HX-Redirect" in old.client(0).get(f"{crowd.url}my-table/", headers=HTMX)


def test_a_full_or_locked_event_makes_no_guest_and_an_old_one_locks_itself(monkeypatch, clock):
    monkeypatch.setattr(attendees, "MOST_PEOPLE", 2)
    crowd = Crowd(people=2)
    assert "it takes 2 people" in words(crowd.join("Gran")[1])
    hosting.lock_old_events()
    code = crowd.event.code
    assert code
    clock.jump(days=8)
    hosting.lock_old_events()
    assert "has locked" in words(crowd.join("Gran")[1])
    assert "No table has that code" in words(Client().get("/join/", {"code": code}))
    assert not User.objects.filter(name="Gran").exists()


def test_someone_who_is_removed_loses_their_table_and_cannot_come_back():
    crowd = Crowd(people=4)
    [party], gone = crowd.parties, crowd.event.present.first()
    client = client_of(gone.user)
    crowd.post("people", do="remove", people=[gone.pk])
    assert client.get(party.url).status_code == 404
    assert "has removed you" in words(client.get(crowd.url, follow=True))
    assert "has removed you" in words(
        client.post(crowd.event.invitation_url, {"name": "Pupil A", "who": "same"})
    )
    crowd.post("steer", do="finish"), crowd.start()
    assert crowd.sizes == [3]


@pytest.mark.parametrize("plays_elsewhere", [False, True])
def test_a_guest_on_a_new_browser_is_let_back_to_their_seat_and_to_no_more(plays_elsewhere):
    crowd = Crowd(people=4)
    other = Party("storiez", [person(), crowd.users[0]]) if plays_elsewhere else None
    client, asked = crowd.join("pupil a")
    assert "Do you have a seat already?" in words(asked)
    way_back = client.get(f"{crowd.event.invitation_url}seat/").url
    client.post(way_back, {"name": "pupil a"})
    assert "Let them in as Pupil A" in words(crowd.host.get(crowd.url))
    crowd.post("let-in", claim=Claim.objects.get().pk, guest=crowd.users[0].pk)
    assert "Pupil A was let back in" in words(client.get(way_back, follow=True))
    assert (crowd.event.present.count(), crowd.sizes) == (4, [4])
    assert not other or client.get(other.url).status_code == 404


def test_a_guest_who_signs_in_keeps_their_place_and_it_is_in_their_export():
    crowd = Crowd(people=2, start=False, name="4B")
    client, _page = crowd.join("Gran")
    account = person(password=entrance.PASSWORD)
    entrance.sign_in(client, account.email)
    assert crowd.event.present.last().user == account
    assert export(account)["events"] == [{"name": "4B", "is_host": False}]


def test_the_tables_outlive_a_host_who_deletes_their_account():
    crowd = Crowd(people=4)
    [party] = crowd.parties
    delete_account(crowd.host_user)
    assert not Event.objects.exists()
    assert (party.game.is_running, party.game.group_kind) == (True, "")
    submit(party.id, lambda table: host_clock.finish(table, table.game.host))
    assert "Play again" in words(party.get(0))


def test_those_who_come_after_the_plan_get_tables_of_the_chosen_size():
    crowd = Crowd("factum", 8, start=False)
    crowd.post("people", do="plan"), crowd.add(9), crowd.start()
    assert crowd.sizes == [5, 4, 4, 4]


def test_a_seat_that_comes_free_goes_to_whoever_waits_and_not_to_who_resigned():
    crowd = Crowd(people=8, table_size=8)
    crowd.add(1)
    crowd.parties[0].post(0, "resign")
    dealing.seat_those_who_wait()
    seated = {seat.user for seat in attendees.playing(crowd.event)}
    assert (len(seated), crowd.users[-1] in seated, dealing.unseated(crowd.event)) == (8, True, [])


def test_someone_who_leaves_can_read_their_table_and_can_come_back_to_another():
    crowd = Crowd()
    old, other = crowd.parties
    user, client = old.users[0], old.client(0)
    client.post(f"{crowd.url}leave/")
    assert client.get(f"{crowd.url}my-table/", headers=HTMX).status_code == 286
    client.post(crowd.event.invitation_url, {"name": user.name})
    assert client.get(crowd.url).url == other.url
