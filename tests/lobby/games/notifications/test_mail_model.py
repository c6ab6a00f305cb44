"""The model behind `bench days`, held against the site."""

from datetime import timedelta
from functools import partial

import msgspec
import pytest
from django.utils import timezone

from factum.benchmarks import days
from lobby.engine.log import Entry, Expired, Played
from lobby.games.transaction.submit import submit
from lobby.notices.transports import mail
from tests.support.slow import run_to
from tests.support.tables import Party

pytestmark = pytest.mark.slow


def replay(party, entry, table):
    if isinstance(entry, Played):
        table.require_viewer(party.users[entry.seat])
    table.apply(entry)


@pytest.mark.parametrize(("moves_ahead", "hours"), [(False, 48), (True, 48), (True, 8)])
def test_the_site_sends_the_same_mails_at_the_same_moments_as_the_model(
    decks, clock, monkeypatch, moves_ahead, hours
):
    sent, period = [], timedelta(hours=hours)
    monkeypatch.setattr(mail, "send", lambda to, *_: sent.append((timezone.now(), to)))
    party = Party(players=days.PLAYERS, slow=True, period=period, options={"target": 6})
    setup = msgspec.convert(party.game.moves.get().entry, Entry).setup
    model = days.play(party.game.seed, days.Habits(moves_ahead), setup, period)
    for moment, entry in model.log[1:]:
        run_to(clock, moment)
        if not isinstance(entry, Expired):  # the site's own deadlines must do that
            submit(party.id, partial(replay, party, entry))
    clock.run(days=1)
    assert party.state == model.state
    assert len(sent) > 20
    assert sorted(sent) == sorted((at, party.users[seat].email) for at, seat in model.mails)


def test_moving_ahead_shortens_a_game_and_the_figures_repeat():
    figures = days.measure(games=5)
    assert figures == days.measure(games=5)
    assert figures["days_ahead"] < figures["days_plain"]
    assert figures["mails_per_player_per_day"] > 0
