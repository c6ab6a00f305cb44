from datetime import timedelta

import pytest

from accounts.models import SiteRules
from lobby.decks.models import Deck
from lobby.games.models import Game
from tests.support.entrance import guest_at, invitation_of
from tests.support.tables import Party, client_of, person, words


def as_shown(client, path):
    """The fields of the page's form, as a browser would send them untouched."""
    form = client.get(path).context["form"]
    values = {field.name: field.value() for part in (form, form.options) for field in part}
    return {name: value for name, value in values.items() if value not in (None, False)}


def create(client, game="factum", preset="evening", **changes):
    path = f"/new/{game}/?preset={preset}"
    return client.post(path, as_shown(client, path) | changes)


@pytest.fixture
def host():
    return client_of(person("Ana"))


@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_the_defaults_make_a_private_live_table_with_its_host_seated(host, game):
    page = create(host, game)
    table = Game.objects.get()
    assert page.url == table.get_absolute_url()
    assert (table.is_live, table.listed, table.seats.get().user) == (True, False, table.host)
    assert table.code in words(host.get(page.url))


def test_the_call_preset_ends_on_time(clock, host):
    create(host, preset="call")
    game = Game.objects.get()
    assert game.options["ending"] == "everyone"
    party = Party(period=None, time_limit=game.time_limit)
    clock.run(minutes=39)
    assert not party.state.last_turn
    clock.run(minutes=2)
    assert party.state.last_turn


def test_the_month_preset_is_played_over_days(host):
    create(host, preset="month")
    game = Game.objects.get()
    assert (game.is_live, game.time_limit) == (False, timedelta(days=28))


def test_the_estimate_follows_the_form(host):
    assert "about 13 turns" in words(host.get("/new/factum/"))
    fields = as_shown(host, "/new/factum/") | {"ending": "everyone", "max_seats": 5}
    assert "about 5 turns" in host.post("/new/factum/", fields, headers={"HX-Request": "true"}).text
    assert not Game.objects.exists()


def test_a_deck_too_small_is_refused_with_the_numbers(host):
    deck = Deck.objects.get(game="factum")
    needed = deck.needs.cards_needed(5)[""]
    deck.cards.filter(pk__in=list(deck.cards.values_list("pk", flat=True))[needed - 1 :]).delete()
    refusal = f"5 players need {needed} cards, and you have {needed - 1}."
    assert refusal in words(Party(players=5, start=False).post(0, "start"))
    assert create(host, max_seats=4).status_code == 302
    deck.cards.filter(pk__in=list(deck.cards.values_list("pk", flat=True))[29:]).delete()
    assert "4 players need 30 cards, and you have 29." in words(create(host, max_seats=4))


@pytest.mark.parametrize(("asked", "seats"), [("", 6), (12, 6), (5, 5)])
def test_the_seats_follow_the_deck(host, asked, seats):
    deck = Deck.objects.get(game="factum")
    deck.cards.filter(pk__in=list(deck.cards.values_list("pk", flat=True))[40:]).delete()
    page = words(host.get(create(host, max_seats=asked).url))
    assert f"1 of {seats} seats taken" in page
    assert ("There are cards for 6 players" in page) is (seats == 6)


def test_a_game_starts_only_with_enough_players():
    party = Party(players=3, start=False)
    assert "needs at least 4 players, and the table has 3" in words(party.post(0, "start"))
    guest_at(party)
    party.post(0, "start")
    assert party.game.is_running


def test_a_call_link_must_be_a_web_address(host):
    assert create(host, call_url="javascript:alert(1)").status_code == 200
    page = host.get(create(host, call_url="https://call.example.org/a").url)
    assert 'href="https://call.example.org/a"' in page.text


def test_a_guest_is_asked_to_sign_up_before_setting_up_a_table():
    assert guest_at(Party(start=False)).get("/new/factum/").url.startswith("/accounts/signup/")


def test_only_listed_tables_that_take_newcomers_are_on_the_list(client):
    Party(start=False, listed=True, name="Shown")
    Party(start=False, name="Private")
    Party(start=False, listed=True, name="Barred").post(0, "lock", locked="yes")
    Party(listed=True, name="Begun")
    assert [game.name for game in client.get("/tables/").context["games"]] == ["Shown"]


def test_the_admin_can_turn_the_list_off(host):
    SiteRules.objects.create(public_list=False)
    create(host, listed="on")
    assert (host.get("/tables/").status_code, Game.objects.get().listed) == (404, False)


def test_the_list_is_no_way_round_a_closed_sign_up(client):
    SiteRules.objects.create(open_signup=False)
    assert client.get("/tables/").status_code == 302


def test_a_leaving_host_hands_on_and_the_last_to_leave_cancels(client):
    party = Party(players=2, start=False)
    party.post(0, "leave")
    assert (party.game.host, party.get(0).status_code) == (party.users[1], 404)
    party.post(1, "leave")
    assert client.get(invitation_of(party)).status_code == 404


def test_my_games_puts_those_waiting_for_me_first_by_deadline(clock):
    me = person("Me")
    for name, fields in {
        "Later": {"period": timedelta(days=5)},
        "Sooner": {"period": timedelta(days=1)},
        "Idle": {"start": False},
    }.items():
        Party(players=[me, person(), person(), person()], slow=True, name=name, **fields)
    page = client_of(me).get("/")
    said, seat = words(page), page.context["waiting"][0]
    assert said.index("Sooner") < said.index("Later") < said.index("Idle")
    assert f"Sooner {seat.game.kind.wants[seat.wanted]}" in said


def test_a_host_who_does_not_play_sees_no_hand_and_all_their_tables(host):
    create(host, only_hosting="on", name="Class 4")
    game = Game.objects.get()
    for name in "ABCD":
        client_of(person(name)).post(f"/join/{game.invitation}/")
    page = host.post(f"{game.get_absolute_url()}start/", follow=True)
    assert "Move on" in words(page)
    assert "hand-card" not in page.text
    assert "Class 4" in words(host.get("/hosting/"))
    assert "Class 4" not in words(client_of(person()).get("/hosting/"))
