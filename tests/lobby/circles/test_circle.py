"""A circle's members and its games."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts import bans, guests
from accounts.models import Claim, User
from accounts.personal_data import delete_account
from lobby.circles import games, members
from lobby.circles.models import Circle
from lobby.games.models import Text
from lobby.games.table import Table
from lobby.notices.models import Notice
from lobby.tables.tending import tend_tables
from tests.support.circles import another_game, with_a_story
from tests.support.entrance import user_of
from tests.support.own_decks import own_deck
from tests.support.tables import client_of, person, words

from ..tables.test_setting_up import as_shown


def play(client, url, game="factum"):
    return client.post(f"{url}next/", {"game": game}).url


def manage(client, url, do, member=""):
    return client.post(f"{url}manage/", {"do": do, "member": member}, follow=True)


def guest_in(circle, name="Gran"):
    (client := Client()).post(circle.invitation_url, {"name": name})
    return client


def test_two_who_keep_these_people_together_make_one_circle(party):
    assert "Keep these people together" in words(party.get(1))
    party.users[1].blocks.create(blocked=party.users[4])
    assert party.post(1, "circle", name="Us").url == party.post(2, "circle", name="We").url
    circle = Circle.objects.get()
    assert (circle.name, circle.owner, circle.present.count()) == ("Us", party.users[1], 4)
    assert "Go to the circle" in words(party.get(0))
    assert "Us" in words(party.client(3).get("/"))


def test_one_press_sets_up_the_usual_game_and_the_others_are_asked(
    party, circle, url, smtp, clock, chat
):
    party.client(0).post(f"{url}chat-app/", {"do": "connect", "address": chat.address("slack")})
    chat.delivered(clock)
    gran = guest_in(circle)
    table = play(gran, url)
    game = circle.games.latest("pk")
    assert (game.options["target"], game.period, game.host) == (9, timedelta(days=2), user_of(gran))
    assert game.seats.count() == 1
    assert play(party.client(1), url) == play(party.client(1), url) == table
    assert "A game is gathering" in words(party.client(2).get("/"))
    assert "A game of Factum is gathering" in chat.delivered(clock)[0]
    asked = Notice.objects.filter(kind="circle_game", status="sent", channel="mail")
    assert {notice.recipient for notice in asked} == set(party.users) - {party.users[1]}
    assert "listed" not in gran.get(f"{table}decks/").context["form"].fields


def test_a_rematch_stays_in_the_circle(party, circle):
    party.post(1, "rematch")
    assert circle.games.count() == 2


def test_a_lent_deck_is_dealt_without_its_owner_until_they_leave(party, circle, url):
    mine, lender = own_deck(party.users[1]), party.client(1)
    lender.post(f"{url}usual-game/", as_shown(lender, f"{url}usual-game/") | {"deck": mine.pk})
    play(party.client(0), url)
    assert Table(circle.games.latest("pk")).decks == [mine]
    lender.post(f"{url}leave/")
    assert Table(circle.games.latest("pk")).decks == []
    assert mine not in games.decks_of(circle, circle.kind)


def test_the_monthly_game_asks_everyone_and_starts_with_those_who_came(party, circle, url, clock):
    manage(party.client(0), url, "monthly_on")
    clock.jump(days=30)
    games.start_monthly_games(), games.start_monthly_games()
    game = circle.games.get(status="open")
    assert (game.seats.count(), game.host) == (0, None)
    assert "No one has taken a seat yet" in words(party.client(0).get(url))
    for seat in (1, 2, 3, 4):
        play(party.client(seat), url)
    clock.jump(days=3), tend_tables()
    game.refresh_from_db()
    assert (game.is_running, game.host) == (True, party.users[1])
    assert party.client(0).get(game.get_absolute_url()).status_code == 404


def test_the_monthly_game_stops_when_twice_no_one_comes(party, circle, url, clock):
    manage(party.client(0), url, "monthly_on")
    for _month in range(4):
        clock.jump(days=30), tend_tables(), games.start_monthly_games()
    assert (circle.games.count(), Circle.objects.get().next_monthly_at) == (3, None)
    manage(party.client(0), url, "monthly_on")
    clock.jump(days=30), games.start_monthly_games()
    assert circle.games.count() == 4


def test_a_table_that_its_host_forgets_closes_and_a_late_press_opens_no_other(
    party, circle, url, clock
):
    play(party.client(1), url)
    assert "Play Storiez" in words(party.client(0).get(url))
    clock.jump(days=8), tend_tables()
    late = party.client(2).post(
        f"{url}next/", {"table": circle.games.latest("pk").slug}, follow=True
    )
    assert ("has been cancelled" in words(late), circle.games.count()) == (True, 2)


def test_the_standings_are_the_seasons(party, circle, url, clock):
    winners = {party.users[number] for number in party.state.winners}
    assert {row["user"] for row in members.standings(circle) if row["wins"]} == winners
    clock.jump(days=1), manage(party.client(0), url, "new_season"), circle.refresh_from_db()
    another_game(circle, party.users[:2], "storiez")
    assert sorted(row["games"] for row in members.standings(circle)) == [0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    "do", ["monthly_on", "new_season", "new_link", "hand_on", "remove", "delete"]
)
def test_only_the_owner_manages(party, circle, url, do):
    assert "Only the circle’s owner" in words(
        manage(party.client(1), url, do, circle.members.last().pk)
    )


def test_a_removed_member_cannot_return_by_the_link_and_a_new_link_ends_the_old(party, circle, url):
    manage(party.client(0), url, "remove", circle.members.get(user=party.users[1]).pk)
    assert "have been removed" in words(party.client(1).post(circle.invitation_url))
    assert party.client(1).get(url).url == f"{url}seat/"
    manage(party.client(0), url, "new_link")
    assert Client().get(circle.invitation_url).status_code == 404


@pytest.mark.parametrize("how", ["leave", "hand_on", "delete", "erase", "ban"])
def test_no_change_to_the_circle_harms_anothers_stories(party, circle, url, how):
    ana = party.users[0]
    others = Text.objects.exclude(seat__user=ana)
    another_game(circle, party.users[1:3], "storiez")
    before = list(others.values())
    {
        "leave": lambda: party.client(0).post(f"{url}leave/"),
        "hand_on": lambda: manage(
            party.client(0), url, how, circle.members.get(user=party.users[1]).pk
        ),
        "delete": lambda: manage(party.client(0), url, how),
        "erase": lambda: delete_account(ana),
        "ban": lambda: bans.ban(ana),
    }[how]()
    assert [row for row in before if row not in Text.objects.values()] == []
    assert party.get(1, "stories/").status_code == 200
    assert [c.owner for c in Circle.objects.all()] == ([] if how == "delete" else [party.users[1]])


def test_a_guest_is_kept_and_takes_their_place_to_an_account(circle, clock):
    gran = user_of(guest_in(circle))
    clock.jump(days=9), guests.forget_idle_guests()
    guests.merge(User.objects.get(pk=gran.pk), account := person())
    assert list(members.circles_of(account)) == [circle]
    assert not User.objects.filter(pk=gran.pk).exists()
    assert client_of(account).get("/accounts/download/").json()["circles"][0]["name"] == "The Lees"


def test_the_owner_lets_a_guest_back_in(party, circle, url):
    gran, phone = user_of(guest_in(circle)), Client()
    phone.post(phone.get(url).url, {"name": "Gran"})
    answer = {"claim": Claim.objects.get().pk, "guest": gran.pk}
    party.client(1).post(f"{url}let-in/", answer)
    assert "Waiting to be let in" in words(phone.get(url, follow=True))
    assert "Let them in as Gran" in words(party.client(0).get(url))
    party.client(0).post(f"{url}let-in/", answer)
    assert "This season" in words(phone.get(url, follow=True))
    assert user_of(phone) == gran


def test_a_host_outside_the_circle_cannot_get_into_it_by_vouching(circle, url):
    gran, phone = user_of(guest_in(circle)), Client()
    table = with_a_story([person(), gran], "storiez")
    phone.post(table.game.chat_path, {"name": "Gran"})
    table.post(0, "let-in", claim=Claim.objects.get().pk, seat=table.seat(1).pk)
    assert phone.get(table.game.chat_path, follow=True).context["viewer"].number == 1
    assert phone.get(url).status_code == 302


def test_an_outsider_gets_one_answer_from_every_page(circle, url):
    outsider = client_of(person())
    for page in ("", "book/", "storybook.html", "settings/", "usual-game/", "chat-app/"):
        answer = outsider.get(url + page, follow=True)
        assert answer.redirect_chain == [(f"{url}seat/", 302)]
        assert "Lees" not in answer.text
    assert "Ana" not in Client().get(circle.invitation_url).text


def test_a_guest_who_is_let_back_in_has_their_seat_at_the_circles_game(party, circle, url):
    gran, phone = guest_in(circle), Client()
    table = play(party.client(0), url)
    play(gran, url), with_a_story([person(), user_of(gran)], "storiez")
    phone.post(f"{url}seat/", {"name": "Gran"})
    party.client(0).post(
        f"{url}let-in/", {"claim": Claim.objects.get().pk, "guest": user_of(gran).pk}
    )
    phone.get(f"{url}seat/")
    assert "Gran was let back in" in words(phone.get(table))


def test_only_those_who_have_played_with_a_guest_owner_vouch_for_them(party, circle, url):
    owner = user_of(guest_in(circle))
    manage(party.client(0), url, "hand_on", circle.members.get(user=owner).pk)
    another_game(circle, [party.users[1], owner], "storiez")
    Client().post(f"{url}seat/", {"name": "Gran"})
    pages = [words(party.client(seat).get(url)) for seat in (1, 2)]
    assert ["Let them in as Gran" in page for page in pages] == [True, False]
