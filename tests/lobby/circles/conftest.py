import pytest

from tests.support.circles import circle_of, with_a_story


@pytest.fixture
def party(clock, decks):
    return with_a_story(slow=True, options={"ending": "target", "target": 9})


@pytest.fixture
def circle(party):
    return circle_of(party)


@pytest.fixture
def url(circle):
    return circle.get_absolute_url()
