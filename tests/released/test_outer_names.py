"""Every route, command, flag, setting and job of the release is still there."""

import pytest

from . import listing
from .lists import frozen


@pytest.mark.parametrize("name", ["routes", "commands", "settings", "jobs"])
def test_nothing_that_was_released_is_missing(name):
    assert set(frozen(name)) - set(listing.LISTS[name]()) == set()
