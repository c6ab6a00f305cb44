import pytest

from lobby.decks.models import Deck
from tests.support.tables import client_of, person


@pytest.fixture
def ana(db):
    return person("Ana", email="ana@example.org")


@pytest.fixture
def client(ana):
    return client_of(ana)


@pytest.fixture
def empty(ana):
    return Deck.objects.create(name="Ours", game="factum", owner=ana)
