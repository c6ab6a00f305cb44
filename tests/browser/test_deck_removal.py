import pytest
from playwright.sync_api import expect

from lobby.decks.models import Deck
from tests.lobby.decks.samples import editor
from tests.support.browser import button, snap
from tests.support.tables import Party


@pytest.mark.usefixtures("decks")
def test_an_editor_is_shown_the_gathering_tables_before_a_deck_is_retired_and_deleted(visitors):
    deck = Party(start=False, name="Friday club").game.deck
    admin = visitors.new(editor(), f"/admin/decks/deck/{deck.pk}/change/")
    button(admin, "Retire deck").click()
    expect(admin.locator("#content")).to_contain_text("“Friday club”, hosted by")
    snap(admin, "deck-retire")
    button(admin, "Retire").click()
    expect(admin.locator(".messagelist")).to_contain_text("is retired")

    admin.get_by_text("Manage").click()
    admin.get_by_role("link", name="Delete the deck").click()
    expect(admin.locator("#content")).to_contain_text("cannot start until its host chooses")
    snap(admin, "deck-delete")
    button(admin, "Delete").click()
    expect(admin.locator(".messagelist")).to_contain_text("deleted")
    assert not Deck.objects.filter(pk=deck.pk).exists()
