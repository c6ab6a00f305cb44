import pytest


@pytest.fixture(autouse=True)
def with_decks(decks):
    pass
