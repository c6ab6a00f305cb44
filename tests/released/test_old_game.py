import re
from copy import deepcopy
from pathlib import Path

import pytest
from django.template.loader import get_template

from lobby import aliases
from tests.support.apps import installed
from tests.support.entrance import follow
from tests.support.tables import Party, words


@pytest.fixture
def old_game(decks, settings):
    # The release wanted a game's templates in the project's own folder.
    templates = deepcopy(settings.TEMPLATES)
    for backend in templates:
        backend["DIRS"].append(Path(__file__).parent / "old_game/templates")
    settings.TEMPLATES = templates
    with installed(settings, "tests.released.old_game"):
        yield


def test_a_game_that_was_written_for_the_release_plays_from_its_own_pages(old_game):
    party = Party("old_trio", 2, slow=True)
    for _round in range(3):
        for seat, name in enumerate(("Ana", "Ben")):
            assert f"The first three, <bdi>{name}</bdi>" in party.board(seat).regions["stage"]
            form = party.get(seat).text.partition('id="play"')[2].partition("</form>")[0]
            fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
            assert {"key", "step", "cards"} <= set(fields)
            assert party.post(seat, "move", move="pick", **fields).status_code == 302
    assert party.state.scores == (9, 9)
    page = party.get(0)
    assert "Old round 3:" in words(page)
    book = follow(page, "Read the storybook")
    assert "Old round 3" in words(book)
    assert book.text.count("data-enlarge") == 3
    assert "The old rules." in words(page.client.get("/rules/old_trio/"))


@pytest.mark.parametrize(("old", "new"), aliases.TEMPLATES.items())
def test_a_renamed_template_is_found_by_its_old_name(old, new):
    assert get_template(old).template.source == get_template(new).template.source
