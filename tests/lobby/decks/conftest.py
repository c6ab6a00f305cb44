import pytest

from lobby.decks.transfer import photos
from lobby.decks.words import workbooks


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path_factory):
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("uploads")


@pytest.fixture(autouse=True)
def decoding_in_this_process(request, monkeypatch):
    """A process for each photo would make the quick tests slow. The slow ones start it."""
    if not request.node.get_closest_marker("slow"):
        for module in (photos, workbooks):
            monkeypatch.setattr(module, "call_with_limits", lambda work, *args: work(*args))
