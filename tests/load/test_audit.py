"""The fault round is worth only as much as its checks can find."""

from datetime import time
from email import message_from_bytes, policy

import pytest
from django.core import mail
from django.utils import timezone

from lobby.engine.log import replay
from lobby.games.models import Game
from tests.support.tables import NAMES, Party, person

from . import audit
from .players import Sent


@pytest.fixture
def party(decks, clock):
    never_asleep = {"quiet_from": time(0), "quiet_until": time(0)}
    return Party(players=[person(name, **never_asleep) for name in NAMES[:4]], slow=True)


def test_a_move_that_is_lost_doubled_or_made_though_refused_is_found(party):
    view = party.view(1)
    fields = {"move": "claim", "step": view.step, "card": view.hand[0], "key": "v1"}

    def problems(*statuses):
        sent = Sent(party.url, party.users[1].pk, fields, statuses)
        return len(list(audit.lost_or_doubled_moves([sent])))

    assert [problems(200), problems(409), problems(None, 409)] == [1, 0, 0]
    party.post(1, "move", **fields)
    assert [problems(200), problems(409), problems(None, 409), problems(200, 200)] == [0, 1, 0, 1]
    assert list(audit.lost_or_doubled_moves([]))


@pytest.mark.slow
def test_a_deadline_that_never_acts_or_acts_twice_is_found(party, clock):
    found = []
    for _ in range(3):
        found.append(bool(list(audit.deadlines_not_acted_on_once([party.id]))))
        clock.run_out(party.game)
    assert found == [True, False, True]


def test_a_mail_that_did_not_arrive_is_found(party, clock):
    clock.run(minutes=2)
    arrivals = [(timezone.now(), as_received(each)) for each in mail.outbox]
    notices = audit.turns_to_be_told()
    assert len(notices) == 3
    assert list(audit.missing_mails(arrivals, notices)) == []
    assert len(list(audit.missing_mails(arrivals[1:], notices))) == 1


def as_received(message):
    return message_from_bytes(message.message().as_bytes(), policy=policy.default)


def test_a_snapshot_that_differs_from_its_log_is_found(party):
    party.step()
    assert list(audit.logs_that_do_not_replay()) == []
    Game.objects.update(state=party.game.state | {"scores": [1, 0, 0, 0]})
    assert list(audit.logs_that_do_not_replay())


@pytest.mark.usefixtures("decks")
def test_a_game_that_moves_during_the_audit_still_replays(monkeypatch):
    _first, second = Party(), Party()

    def replay_while_play_goes_on(*arguments):
        second.step()
        return replay(*arguments)

    monkeypatch.setattr(audit, "replay", replay_while_play_goes_on)
    assert list(audit.logs_that_do_not_replay()) == []
