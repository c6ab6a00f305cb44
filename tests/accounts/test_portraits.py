import re

import pytest

from accounts import guests
from accounts.models import User
from accounts.portraits import GIVEN, PORTRAITS, all_different
from lobby.games.actions import player
from lobby.tables.actions import gathering
from tests.support.entrance import follow, guest_at
from tests.support.processes import ROOT
from tests.support.tables import Party, person, words

SUBJECTS = (ROOT / "storiez/cards/cards.csv").read_text(encoding="utf-8")


def portraits_in(html):
    return re.findall(r"portraits/(\w+)\.svg", html)


def test_each_of_24_portraits_has_a_file_and_none_is_named_like_a_subject():
    files = {path.stem for path in (ROOT / "accounts/static/accounts/portraits").iterdir()}
    subjects = re.findall(r"(?m)^subject-.*?,(.*?),subject,(.*?),", SUBJECTS)
    names = {name.lower() for row in subjects for name in "|".join(row).split("|")}
    assert (files, len(files), len(subjects)) == (set(PORTRAITS), 24, 50)
    assert not files & names


def test_the_earlier_of_two_players_keeps_a_portrait_and_no_one_is_lent_an_insult():
    granted = all_different(["pig"] * 12)
    assert granted[0] == "pig"
    assert len(set(granted[1:]) & set(GIVEN)) == 11
    assert all_different(["pig"] * 5) == granted[:5]
    assert len(all_different(["fox"] * 40)) == 40


@pytest.mark.usefixtures("decks")
def test_a_full_table_of_people_and_bots_has_no_portrait_twice():
    party = Party(
        players=[person(chosen_portrait="fox") for _ in range(6)], start=False, max_seats=12
    )
    for _ in range(6):
        party.do(0, gathering.add_bot)
    assert len(set(portraits_in(party.get(0).text))) == 12


@pytest.mark.usefixtures("decks")
def test_a_guest_changes_their_portrait_from_the_table_and_the_others_see_it():
    party = Party(players=1, start=False)
    guest, before = guest_at(party), party.game.version_for(None)
    page = follow(guest.get(party.url), "Change your portrait")
    assert portraits_in(page.text) == list(PORTRAITS)
    done = guest.post(page.wsgi_request.path, {"portrait": "cow", "next": page.context["back"]})
    assert done.url == party.url
    assert portraits_in(party.get(0).text)[1] == "cow"
    assert party.game.version_for(None) > before


def test_an_unknown_portrait_or_another_site_is_not_taken(client, db):
    client.force_login(user := person(chosen_portrait="fox"))
    refused = client.post("/accounts/portrait/", {"portrait": "../icon"})
    assert "Please choose one of these." in words(refused)
    assert User.objects.get(pk=user.pk).portrait == "fox"
    done = client.post("/accounts/portrait/", {"portrait": "hen", "next": "https://example.org/"})
    assert done.url == "/accounts/settings/"


@pytest.mark.usefixtures("decks")
def test_a_vote_and_a_chat_line_show_their_players_portrait():
    party = Party(players=8).play_to("guess")
    seat = party.awaited[0]
    party.move(seat, "guess", card=party.state.turn.table[2].card)
    party.do(seat, player.say, "That one")
    regions, own = party.board(0).regions, [party.table.portraits[seat]]
    laid = [portraits_in(regions[f"laid-{place}"]) for place in range(5)]
    assert laid == [[], [], own, [], []]
    assert portraits_in(regions["chat"]) == own


@pytest.mark.parametrize(("own", "kept"), [("", "cow"), ("fox", "fox")])
def test_a_guests_choice_follows_them_into_an_account_that_has_made_none(db, own, kept):
    account = person(chosen_portrait=own)
    guests.merge(person(email=None, chosen_portrait="cow"), account)
    assert User.objects.get(pk=account.pk).portrait == kept
