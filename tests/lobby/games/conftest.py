import pytest

from lobby.games.sockets import broadcast


@pytest.fixture
def pushes(monkeypatch):
    """What would be sent to sockets, as (user id or None, message). Needs `transactional_db`."""
    sent = []

    def note(messages):
        for group, message in messages.items():
            user = group.rpartition(".")[2]
            sent.append((int(user) if user.isdigit() else None, message))

    monkeypatch.setattr(broadcast, "send", note)
    return sent
