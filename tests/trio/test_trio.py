"""A game that the site does not know gets every page, from one line of settings."""

from datetime import timedelta

import pytest
from django.core.mail import EmailMessage

from accounts import hooks
from lobby.games.models import Game
from lobby.notices.models import Notice
from tests.support.apps import installed
from tests.support.tables import Party, client_of, person, words


@pytest.fixture(autouse=True)
def trio(decks, settings):
    with installed(settings, "tests.trio"):
        yield


def test_it_is_offered_explained_set_up_and_practised():
    client = client_of(person())
    assert "Pick three cards, and score" in words(client.get("/rules/trio/"))
    assert "Trio" in words(client.get("/"))
    assert "trio/trio.css" in client.get("/new/trio/").text
    assert "Which three belong together?" in words(client.post("/practice/trio/", follow=True))
    assert Game.objects.get().seats.filter(is_bot=True).count() == 2


def test_a_plain_form_picks_several_cards_and_no_other_number():
    party = Party("trio", 2)
    laid = party.view(0).laid
    assert "Pick exactly three" in words(party.move(0, "pick", cards=laid[:2]))
    assert party.move(0, "pick", cards=laid[:3]).status_code == 302
    assert party.move(1, "pick", cards=laid[1:4]).status_code == 302
    assert party.state.scores == (2, 2)


def test_a_finished_game_has_its_news_book_and_record():
    party = Party("trio", 3, slow=True).play_out()
    assert "Since your last visit Round 3 " in words(party.get(0))
    assert all(f"Round {number} " in words(party.get(0, "stories/")) for number in (1, 2, 3))
    assert len(party.get(0, "record.json").json()["rounds"]) == 3


def test_installing_it_makes_no_hook_act_twice():
    hooks.send_mail(EmailMessage("Hello", "Once", to=["a@example.org"]), timedelta(days=1))
    assert Notice.objects.count() == 1
