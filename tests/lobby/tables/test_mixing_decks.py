"""Several decks at one table, and changing them and the options until the start."""

from datetime import timedelta

import pytest

from lobby.decks import workshop
from lobby.decks.models import Deck
from lobby.games.actions import host_clock, player
from lobby.games.models import Game
from storiez.naming import card_named
from tests.support.own_decks import SECRET, own_deck
from tests.support.tables import Party, client_of, person, words

from .test_setting_up import as_shown, create


@pytest.fixture
def ana():
    return person("Ana")


def site_deck(game="factum"):
    return Deck.objects.get(game=game, is_default=True)


def party_of(host, game="factum", **options):
    return Party(game, [host, *map(person, ["Ben", "Cleo", "Dev"])], start=False, **options)


def change(party, seat=0, **changes):
    path, client = f"{party.url}decks/", party.client(seat)
    return client.post(path, as_shown(client, path) | changes, follow=True)


def test_twelve_photos_join_the_starter_cards(ana):
    mine, client = own_deck(ana, cards=12), client_of(ana)
    assert "and you have 12" in words(create(client, deck=mine.pk))
    path = f"/new/factum/?deck={mine.pk}"
    assert mine.cards.first().picture.url in client.get(path).text
    client.post(path, as_shown(client, path))
    game = Game.objects.get()
    assert (set(game.chosen_decks()), game.max_seats) == ({mine, site_deck()}, 12)


def test_a_deck_that_is_large_enough_is_preselected_alone_but_is_never_the_default(ana):
    mine, client = own_deck(ana), client_of(ana)
    assert as_shown(client, f"/new/factum/?deck={mine.pk}")["deck"] == [mine.pk]
    assert as_shown(client, "/new/factum/")["deck"] == [site_deck().pk]


def test_the_host_changes_decks_and_options_until_the_start(ana):
    mine = own_deck(ana)
    party = party_of(ana, deck=mine, max_seats=4, options={"ending": "target", "target": 15})
    page = change(party, deck=[mine.pk, site_deck().pk], target=7, pace="correspondence", hours=24)
    game = party.game
    assert (game.max_seats, game.options["target"], game.period) == (12, 7, timedelta(days=1))
    assert "Ana changed the decks" in words(page)
    revision = game.revision
    change(party)
    assert party.game.revision == revision

    fields = as_shown(party.client(0), f"{party.url}decks/") | {"target": 30}
    party.post(1, "decks", **fields)
    party.post(0, "start")
    party.post(0, "decks", **fields)
    assert (party.game.options["target"], len(party.table.cards)) == (7, 130)


def test_no_one_loses_a_seat_to_a_change(ana):
    party = Party(
        "factum",
        [ana, *map(person, "BCDE")],
        start=False,
        options={"ending": "target", "target": 15},
    )
    assert "5 players need 35 cards" in words(change(party, deck=own_deck(ana).pk))
    change(party, max_seats=4)
    assert (party.game.max_seats, party.table.decks) == (5, [site_deck()])


def test_of_two_namesakes_ones_own_is_dealt_and_a_name_beats_an_other_name(ana):
    mine = own_deck(ana, "storiez", cards=4)
    cat, grandma, twin, nameless = mine.cards.all()
    for card, name in [(cat, "CAT"), (grandma, "Grandma"), (twin, "grandma"), (nameless, "?")]:
        mine.cards.filter(pk=card.pk).update(name=name)
    party = party_of(ana, "storiez")
    page = change(party, deck=[site_deck("storiez").pk, mine.pk])
    assert "Several cards are called “grandma”, “?”, “Cat”" in words(page)
    party.post(0, "start")
    cards = party.table.cards
    assert len(cards) == 61
    assert [card_named(cards, typed).id for typed in ("cat", "grandma")] == [cat.pk, grandma.pk]
    assert card_named(cards, "granny").name == "Grandmother"
    assert "grandma" in site_deck("storiez").cards.get(name="Grandmother").all_other_names


def test_a_deck_and_its_copy_deal_each_picture_once(ana):
    party = party_of(ana)
    party.game.more_decks.add(workshop.copy(site_deck()))
    party.post(0, "start")
    assert len(party.table.cards) == 100


def test_a_table_goes_on_with_its_other_decks_when_one_is_deleted(ana):
    party = party_of(ana, deck=(mine := own_deck(ana, cards=1)))
    party.game.more_decks.add(site_deck())
    workshop.delete(mine)
    party.post(0, "start")
    assert len(party.table.cards) == 100


def test_a_private_deck_leaves_a_gathering_table_with_its_owner(ana):
    party = Party("factum", [*map(person, "BCDE"), ana], start=False)
    party.game.more_decks.add(own_deck(ana))
    assert "/decks/cards/" not in party.get(0, "decks/").text
    party.do(4, player.leave)
    assert SECRET not in party.get(0, "decks/").text
    party.post(0, "start")
    assert len(party.table.cards) == 100


def test_a_private_deck_comes_to_a_rematch_when_its_owner_does(ana):
    party = party_of(ana, deck=(mine := own_deck(ana)))
    party.game.more_decks.add(site_deck())
    party.post(0, "start")
    party.do(0, host_clock.finish)
    party.post(1, "rematch")
    assert party.game.rematch.chosen_decks() == [site_deck()]
    party.post(0, "rematch")
    assert party.game.rematch.chosen_decks() == [site_deck(), mine]
