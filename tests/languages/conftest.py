import pytest

from tests.support import pseudo_locale


@pytest.fixture
def pseudo(settings, decks):
    """Adds the pseudo-locale to the site and to its cards, and gives its code."""
    pseudo_locale.install(settings)
    pseudo_locale.translate_cards()
    return pseudo_locale.CODE
