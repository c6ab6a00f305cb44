"""Whoever cannot sit down is told what happened and the way on, and no one is taken for another."""

import pytest
from django.test import Client

from accounts import guests
from lobby.games.actions import host_clock
from lobby.games.player_names import told_apart
from lobby.notices.outbox import deliver
from tests.support import entrance
from tests.support.entrance import guest_at, invitation_of, path_of, user_of
from tests.support.tables import Party, client_of, person, words

HTMX = {"HX-Request": "true"}
GRAN = "gran@example.org"


def test_a_removed_player_is_told_and_led_to_their_stories():
    party = Party(players=5)
    party.post(0, "remove", seat=party.seat(1).pk)
    page = party.get(1)
    assert page.status_code == 404
    assert "The host has removed you from this table" in words(page)
    assert entrance.follow(page, "My stories").status_code == 200


@pytest.mark.parametrize(
    ("action", "told"),
    [("remove", "has not given you a seat"), ("finish", "It ended before the host had answered")],
)
def test_a_waiting_latecomers_page_follows_the_answer(action, told):
    party = Party()
    late, refresh = guest_at(party), f"{invitation_of(party)}?shown=asking"
    assert "Asked to join" in words(late.get("/"))
    assert "HX-Refresh" not in late.get(refresh, headers=HTMX)
    party.post(0, action, seat=party.table.askers[0].pk)
    assert late.get(refresh, headers=HTMX)["HX-Refresh"] == "true"
    assert told in words(late.get(party.url, follow=True))
    assert "Asked to join" not in words(late.get("/"))


def test_a_cancelled_tables_invitation_says_so_and_signing_in_leads_home(client):
    party, zed = Party(start=False), person(password=entrance.PASSWORD)
    party.post(0, "cancel")
    assert "This table was cancelled" in words(client.get(invitation_of(party)))
    assert path_of(entrance.sign_in(client, zed.email)) == "/"


def test_a_practice_guest_who_opens_a_turn_link_signs_in_and_lands_at_the_move(client):
    party = Party(players=[person(password=entrance.PASSWORD), person(), person(), person()])
    client.post("/practice/factum/")
    login = entrance.follow(client.get(party.url), "Sign in")
    page = entrance.submit(login, login=party.users[0].email, password=entrance.PASSWORD)
    assert (path_of(page), page.status_code) == (party.url, 200)


def test_an_outsider_cannot_tell_whether_a_table_exists():
    client = client_of(person())
    real, unreal = client.get(Party().url), client.get("/t/nosuchtable/")
    assert (real.status_code, words(real)) == (unreal.status_code, words(unreal))
    assert "I am not Zed" in words(real)


def test_a_code_that_is_typed_after_the_start_asks_the_host_for_a_seat(client):
    party = Party(code="BCDFGH")
    page = client.get("/join/", {"code": "bcd fgh"}, follow=True)
    assert "Ask the host for a seat" in words(page)
    party.do(0, host_clock.finish)
    assert "No table has that code" in words(client.get("/join/", {"code": "BCDFGH"}))


def test_a_full_table_leaves_the_list_of_open_ones(client):
    party = Party(players=3, start=False, max_seats=4, listed=True, name="Fridays")
    assert "Fridays 3 of 4 seats taken" in words(client.get("/tables/"))
    guest_at(party)
    assert "Fridays" not in words(client.get("/tables/"))


@pytest.mark.parametrize("typed", [{"name": "Granny", "email": GRAN}, {"name": "gran"}])
def test_a_guest_on_a_second_device_is_offered_their_first_seat(smtp, typed):
    party, second = Party(start=False, slow=True), Client()
    gran = user_of(guest_at(party, email=GRAN))
    deliver()
    assert "Do you have a seat already?" in words(second.post(invitation_of(party), typed))
    second.post("/accounts/login/code/", {"email": GRAN, "next": invitation_of(party)})
    code = entrance.code_in(entrance.last_mail(smtp, GRAN))
    second.get(invitation_of(party))
    entrance.send_code(second, code)
    assert user_of(second) == gran
    assert len(party.table.seats) == 5
    guest_at(party, who="other")
    assert party.table.names[-2:] == ["Gran", "Gran (2)"]


@pytest.mark.parametrize("who", ["same", "other"])
def test_a_new_name_on_a_guests_device_asks_who_it_is_and_renames_no_winner(who):
    first, second = Party(players=3, start=False), Party(start=False)
    tablet = guest_at(first)
    gran = user_of(tablet)
    first.post(0, "start")
    first.do(0, host_clock.finish)

    page = tablet.post(invitation_of(second), {"name": "Sam"})
    assert "This device has been playing as Gran. Is Sam someone else?" in words(page)
    assert guests.return_link(gran) in page.text
    assert len(second.table.seats) == 4
    entrance.submit(page, who=who)
    assert (first.table.names[3], second.table.names[4]) == ("Gran", "Sam")
    assert (user_of(tablet) == gran) is (who == "same")
    assert (tablet.get(first.url).status_code == 200) is (who == "same")


def test_a_finished_game_keeps_a_name_until_its_account_is_deleted():
    party = Party()
    party.do(0, host_clock.finish)
    party.users[1].name = "Benjamin"
    party.users[1].save()
    assert party.table.names[1] == "Ben"
    party.client(1).post("/accounts/delete/", {"understood": "on"})
    assert party.table.names[1] == "A former player"
    assert not party.game.seats.filter(final_name="Ben").exists()


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Sam", "Sam", "Sam (2)"], ["Sam", "Sam (2)", "Sam (2) (2)"]),
        (["Sam (2)", "Sam", "sam"], ["Sam (2)", "Sam", "sam (3)"]),
        (["Sam", "S\u0430m", "Ｓａｍ"], ["Sam", "S\u0430m (2)", "Ｓａｍ (3)"]),
        (["Sam", "Sa\u200bm\ufe0f"], ["Sam", "Sa\u200bm\ufe0f (2)"]),
        (["Zoë", "Zoe\u0308", "Zoe"], ["Zoë", "Zoe\u0308 (2)", "Zoe"]),
        (["Ian", "lan", "ANA", "\u0391N\u0391"], ["Ian", "lan (2)", "ANA", "\u0391N\u0391 (2)"]),
        (["かぎ", "かき", "李雷", "李明", "Вера", "Лера", "🦊", "🐺"], None),
    ],
)
def test_all_names_at_a_table_can_be_told_apart(names, shown):
    assert list(told_apart(tuple(names))) == (shown or names)
