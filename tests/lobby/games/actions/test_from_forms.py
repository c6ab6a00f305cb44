"""The forms that come by socket as well as by POST."""

from urllib.parse import urlencode

import pytest
from django.core.cache.backends.locmem import LocMemCache
from django.http import QueryDict

from accounts import limits
from lobby.engine.values import IllegalMove
from lobby.games.actions import from_forms
from tests.support.tables import Party

pytestmark = pytest.mark.usefixtures("decks", "clock")


def say(party, seat, message, key="v1"):
    party.do(seat, from_forms.say, QueryDict(urlencode({"message": message, "key": key})))


def test_a_repeated_message_is_called_that_even_at_the_limit(clock):
    party = Party()
    for number in range(limits.CHAT.most):
        say(party, 0, f"Message {number}")
    with pytest.raises(IllegalMove, match="repeated"):
        say(party, 0, "Message 29")
    with pytest.raises(limits.TooMany):
        say(party, 0, "One more")
    say(party, 1, "Others may")
    clock.jump(seconds=61)
    say(party, 0, "One more")
    assert party.game.messages.count() == limits.CHAT.most + 2


def test_a_repeated_message_is_called_that_even_once_its_sender_is_silenced():
    party = Party()
    for seat in range(4):
        say(party, seat, "Hello")
    party.play_until(lambda _: any(party.view(seat).chat.silence for seat in range(4)))
    seat = next(seat for seat in range(4) if party.view(seat).chat.silence)
    with pytest.raises(IllegalMove, match="repeated"):
        say(party, seat, "Hello")
    with pytest.raises(IllegalMove, match="silenced"):
        say(party, seat, "Psst")


def test_nothing_asks_the_cache_while_the_game_is_locked(monkeypatch):
    """On a large site the cache is across the network."""
    party = Party()
    monkeypatch.setattr(LocMemCache, "make_and_validate_key", lambda *_, **__: pytest.fail("Asked"))
    say(party, 0, "Hello")
    claim = {"move": "claim", "step": "1", "key": "v1", "card": party.state.hands[0][0]}
    party.do(0, from_forms.move, QueryDict(urlencode(claim)))
    assert (party.game.messages.count(), party.state.stage) == (1, "tell")
