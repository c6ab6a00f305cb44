"""An admin is told which tables a change to a deck concerns."""

import pytest

from lobby.decks import workshop
from lobby.decks.models import Deck
from tests.support.tables import Party, words

from .samples import editor
from .test_admin import Workshop

LIST = "/admin/decks/deck/"


@pytest.fixture
def shop(decks):
    Party(name="Under way")
    Party("storiez", 2, start=False, name="Other deck")
    shop = Workshop(Deck.objects.get(game="factum"), editor())
    host = Party(players=5, start=False, name="Friday <club>").game.host
    shop.table = f"“Friday <club>”, hosted by {host.name}, with 5 players"
    return shop


def ask(shop, action, from_the_list, **answer):
    if from_the_list:
        fields = {"action": action, "_selected_action": shop.deck.pk, **answer}
        return shop.client.post(LIST, fields, follow=True)
    if action == "retire":
        return shop.post("status", do="retire", **answer)
    url = f"{shop.url}delete/"
    return shop.client.post(url, answer, follow=True) if answer else shop.client.get(url)


@pytest.mark.parametrize("from_the_list", [False, True])
@pytest.mark.parametrize(
    ("action", "outcome", "answer"),
    [
        ("delete_selected", "cannot start until its host chooses another deck", {"post": "yes"}),
        ("retire", "can still start with it", {"confirmed": "yes"}),
    ],
)
def test_the_question_names_the_tables_that_are_gathering_and_no_others(
    shop, action, outcome, answer, from_the_list
):
    published = Deck.objects.filter(game="factum", status="published")
    page = ask(shop, action, from_the_list)
    assert f"This table has chosen it, and {outcome}:" in words(page)
    assert shop.table.replace("<club>", "&lt;club&gt;") in page.text
    assert ("Under way" in page.text, "Other deck" in page.text) == (False, False)
    assert "no one can set up a Factum table" in words(page)
    assert published.exists()
    ask(shop, action, from_the_list, **answer)
    assert not published.exists()


@pytest.mark.slow
def test_a_deck_that_no_table_waits_for_is_retired_at_once(shop):
    twin = Workshop(workshop.copy(shop.deck), shop.client.get(LIST).wsgi_request.user)
    workshop.publish(twin.deck)
    page = words(ask(twin, "delete_selected", from_the_list=False))
    assert "No table is gathering with it." in page
    assert "no one can set up" not in page
    twin.post("status", do="retire")
    assert twin.deck.status == "retired"


@pytest.mark.slow
def test_taking_cards_out_names_the_tables_that_no_longer_fit(shop):
    names = list(shop.deck.cards.values_list("name", flat=True))
    assert "too small for the table" not in shop.bulk("retire", *names[35:])
    assert "too small for the table “Friday" in shop.bulk("retire", names[0])
