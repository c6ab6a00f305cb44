"""Every page that offers or accepts a deck asks `usable_decks`, about the right user."""

import sys

import pytest
from django.contrib.auth.models import AnonymousUser

from lobby.decks import access, workshop
from lobby.decks.models import Deck
from lobby.games.actions import host_clock
from lobby.games.models import Game
from tests.lobby.tables.test_setting_up import create
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks")


def published_copy(name):
    deck = workshop.copy(Deck.objects.get(name="Factum"))
    workshop.publish(deck)
    Deck.objects.filter(pk=deck.pk).update(name=name)
    return Deck.objects.get(pk=deck.pk)


@pytest.fixture
def private(decks, monkeypatch):
    """The default deck, under a rule that lets only Ana use it."""
    deck, real = published_copy("Holiday snaps"), access.usable_decks
    workshop.make_default(deck)

    def rule(user, game):
        usable = real(user, game)
        return usable if user and user.name == "Ana" else usable.exclude(pk=deck.pk)

    for name, module in list(sys.modules.items()):
        if name.startswith("lobby.") and vars(module).get("usable_decks") is real:
            monkeypatch.setattr(module, "usable_decks", rule)
    return deck


@pytest.fixture(params=["Ana", "Zed"])
def user(request, decks):
    return person(request.param)


def party_of(host, **options):
    return Party(players=[host, person("Ben"), person("Cleo"), person("Dev")], **options)


def test_anyone_may_use_the_published_decks_of_the_game_with_the_default_first():
    workshop.copy(Deck.objects.get(name="Factum"))  # a draft
    workshop.retire(published_copy("Old"))
    published_copy("Alps")
    for user in (person(), AnonymousUser(), None):
        assert [deck.name for deck in access.usable_decks(user, "factum")] == ["Factum", "Alps"]


def test_setting_up_a_table(private, user):
    client, allowed = client_of(user), user.name == "Ana"
    assert (private.name in words(client.get("/new/factum/"))) == allowed
    create(client, deck=private.pk)
    assert Game.objects.filter(deck=private).exists() == allowed


def test_changing_a_tables_deck(private, user):
    party = party_of(user, start=False, deck=Deck.objects.get(name="Factum"))
    allowed = user.name == "Ana"
    assert (private.name in words(party.get(0, "decks/"))) == allowed
    party.post(0, "deck", deck=private.pk)
    assert (party.game.deck == private) == allowed


def test_practice(private, user):
    client_of(user).post("/practice/factum/")
    assert (Game.objects.get().deck == private) == (user.name == "Ana")


def test_a_rematch(private, user):
    party = party_of(user, deck=private)
    party.do(0, host_clock.finish)
    page = client_of(user).get(party.post(0, "rematch").url)
    allowed = user.name == "Ana"
    assert party.game.rematch.deck == (private if allowed else None)
    assert ("Choose another deck" in words(page)) != allowed
