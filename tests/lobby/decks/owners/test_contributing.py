"""Filling a deck together, by its link."""

import re

import pytest
from django.test import Client

from lobby.decks import pictures
from lobby.decks.mixing import mix
from lobby.decks.models import Card
from tests.lobby.decks.samples import photo, photos
from tests.support.own_decks import SECRET, add, own_deck
from tests.support.tables import words


@pytest.fixture
def deck(ana, client):
    deck = own_deck(ana, cards=1, name="Ours")
    client.post(deck.route("share"), {"do": "open_link"})
    deck.refresh_from_db()
    return deck


@pytest.fixture
def link(deck):
    return f"/decks/add/{deck.contribution_link}/"


def relative(link, name="Gran", files=None):
    client = Client()
    client.post(link, {"name": name})
    add(client, link, files or photos(2))
    return client


def shown_to(client, link):
    return re.findall(r'src="(/decks/[^"]+)"', client.get(link).text)


def test_a_photo_is_dealt_only_once_the_owner_has_kept_it(client, deck, link):
    relative(link)
    first, second = deck.cards.filter(pending=True).select_related("picture")
    assert len(mix([deck]).cards) == 1
    assert "2 sent to you" in words(client.get("/decks/"))
    assert "From Gran" in words(client.get(deck.get_absolute_url()))
    client.post(deck.route("cards"), {"do": "keep", "cards": first.pk})
    client.post(deck.route("cards"), {"do": "delete", "cards": second.pk})
    assert [card.credit for card in mix([deck]).cards] == ["", "Gran"]
    assert second.picture.name not in pictures.stored_names("private")


def test_each_sees_and_takes_back_only_their_own(client, deck, link):
    gran, bob = relative(link), relative(link, "Bob", photos(1, start=5))
    hers = shown_to(gran, link)
    assert [gran.get(source).status_code for source in hers] == [200, 200]
    assert {c.get(hers[0]).status_code for c in (bob, Client())} == {404}
    assert gran.get(f"{link}cards/{deck.cards.first().picture}").status_code == 404
    assert SECRET not in gran.get(link).text
    kept, waiting = Card.objects.filter(credit="Gran")
    client.post(deck.route("cards"), {"do": "keep", "cards": kept.pk})
    for who, card in [(bob, waiting), (gran, kept)]:
        who.post(f"{link}take-back/{card.pk}/")
    assert deck.cards.count() == 4
    gran.post(f"{link}take-back/{waiting.pk}/")
    assert len(shown_to(gran, link)) == 1


def test_a_repeated_photo_does_not_give_away_a_cards_name(client, deck, link):
    add(client, deck.get_absolute_url(), {f"{SECRET} x.jpg": photo(0)})
    outcome = add(relative(link, files=photos(1, start=9)), link, photos(1))
    assert outcome == {
        "summary": "Sent 0 photos. Thank you!",
        "notes": ["view 0.jpg: The deck has it already."],
    }


@pytest.mark.parametrize("cause", ["closed", "replaced", "banned"])
def test_the_link_ends(ana, client, deck, link, cause):
    gran = relative(link)
    source = shown_to(gran, link)[0]
    if cause == "banned":
        type(ana).objects.update(is_active=False)
    for do in {"closed": ["close_link"], "replaced": ["close_link", "open_link"]}.get(cause, []):
        client.post(deck.route("share"), {"do": do})
    answers = [gran.get(link), gran.get(source), gran.post(f"{link}parts/")]
    assert [answer.status_code for answer in answers] == [404] * 3
    assert "Ours" not in answers[0].text
    assert deck.cards.filter(pending=True).count() == 2


def test_the_next_person_at_a_tablet_starts_afresh(link):
    tablet = relative(link)
    source = shown_to(tablet, link)[0]
    assert "Your name" in words(tablet.post(f"{link}leave/", follow=True))
    tablet.post(link, {"name": "Bob"})
    assert (shown_to(tablet, link), tablet.get(source).status_code) == ([], 404)
