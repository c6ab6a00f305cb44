"""What must hold of every registered game, whatever happens at its table."""

import json
from random import Random
from typing import get_args

import msgspec
import pytest

from lobby.engine.contract import whole_record
from lobby.engine.events import Away, Event, Finish
from lobby.engine.log import Expired, Happened, Played, replay
from lobby.engine.values import IllegalMove
from lobby.games.registry import GAMES, GameKind
from tests.trio.game import TRIO

from .chaos import probe_of, running_timers, traces_of
from .driver import words_for


@pytest.fixture(params=[*GAMES, "trio"])
def slug(request, monkeypatch):
    monkeypatch.setitem(GAMES, "trio", TRIO)
    return request.param


@pytest.fixture
def rules(slug):
    return GAMES[slug].rules


@pytest.fixture
def probe(slug):
    return probe_of(slug)


@pytest.fixture
def traces(slug):
    return traces_of(slug)


@pytest.fixture
def rng():
    return Random(1)


def states_of(traces, every=1):
    return ((trace, state) for trace in traces for state in trace.states[::every])


def moves_of(traces):
    for trace in traces:
        for before, entry, after in trace.steps():
            if isinstance(entry, Played):
                yield trace, before, entry.seat, entry.move, after


def through_json(value):
    """With its keys reordered, as a database may do."""
    return json.loads(json.dumps(msgspec.to_builtins(value), sort_keys=True))


def assert_refused(slug, state, seat, move):
    with pytest.raises(IllegalMove) as refused:
        GAMES[slug].rules.apply(state, seat, move, Random(0))
    assert words_for(refused.value, slug)


@pytest.mark.slow
def test_the_random_games_hold_every_move_event_option_and_ending(rules, probe, traces):
    entries = [entry for trace in traces for entry in trace.entries]
    move_types = get_args(rules.move_type) or [rules.move_type]
    assert {type(e.move) for e in entries if isinstance(e, Played)} == {*move_types}
    assert {type(e.event) for e in entries if isinstance(e, Happened)} == {*get_args(Event)}
    assert any(isinstance(entry, Expired) for entry in entries)
    assert any(state.asleep for _, state in states_of(traces))
    assert all(options in [trace.setup.options for trace in traces] for options in probe.OPTIONS)

    def ending(trace):
        state = trace.states[-1]
        if not state.winners:
            return "deserted" if state.roster.deserted else "abandoned"
        if trace.entries[-1] == Happened(Finish()):
            return "finish"
        return "last turn" if state.last_turn else trace.setup.options.get("ending", "target")

    expected = {"deserted", "abandoned", "finish", "last turn", *rules.endings}
    assert set(map(ending, traces)) == expected


def test_play_ends_or_sleeps_whoever_stops_at_whatever_point(rules, traces, rng):
    for trace in traces:
        for share_who_stop in (1, 1, 1, rng.random()):
            state = rng.choice(trace.states)
            stopped = {seat for seat in state.roster.everyone if rng.random() < share_who_stop}
            for text in range(1, 3000):
                if state.over or not (timers := running_timers(rules, state)):
                    break
                seats = [wait.seat for wait in rules.waiting(state) if wait.seat not in stopped]
                if seats and text % 100:  # time also runs out on those who keep changing a vote
                    seat = rng.choice(seats)
                    state = rules.apply(state, seat, rules.improvise(state, seat, text, rng), rng)
                else:
                    state = rules.expire(state, rng.choice(timers).key, rng)
            assert state.over or state.asleep, trace


@pytest.mark.slow
def test_a_game_waits_only_on_those_who_are_present_and_have_a_move(slug, rules, traces):
    for trace, state in states_of(traces):
        for wait in rules.waiting(state):
            assert state.roster.is_present(wait.seat), trace
            assert rules.view(state, wait.seat).offers.keys() - {"prepare"}, trace
            assert wait.what in GAMES[slug].wants


def test_an_awake_game_has_a_timer_and_someone_to_wait_for_in_each_period(rules, traces):
    for trace, state in states_of(traces):
        timers, waits = rules.timers(state), rules.waiting(state)
        assert len({timer.key for timer in timers}) == len(timers)
        if state.over:
            assert not timers, trace
        if state.over or state.asleep:
            assert not waits, trace
        else:
            assert timers, trace
            # A live table may have no deadlines, and would then stand still for good.
            assert waits or any(timer.seconds for timer in timers), trace


def test_a_timer_that_has_run_out_never_comes_back(rules, traces):
    for trace in traces:
        spent = set()
        for _, entry, after in trace.steps():
            if isinstance(entry, Expired):
                spent.add(entry.timer)
            assert spent.isdisjoint(timer.key for timer in rules.timers(after)), trace


def test_each_card_is_in_exactly_one_place(probe, traces):
    for trace in traces:
        in_use = probe.cards_in_use(trace.setup)
        for state in trace.states:
            assert sorted(probe.cards_in(state)) == in_use, trace


def test_one_who_has_resigned_is_paid_nothing_and_never_wins(rules, traces):
    for trace in traces:
        for before, _, after in trace.steps():
            for seat in filter(before.roster.is_gone, before.roster.everyone):
                assert after.roster.is_gone(seat), trace
                assert after.scores[seat] <= before.scores[seat], trace
                assert seat not in (rules.result(after) or ()), trace


@pytest.mark.slow
def test_state_survives_json(rules, traces):
    for trace, state in states_of(traces, every=3):
        assert rules.load(through_json(rules.dump(state))) == state, trace


@pytest.mark.slow
def test_the_log_replays_to_the_snapshot(rules, traces):
    for trace in traces:
        assert replay(rules, through_json(trace.entries), trace.seed) == trace.states[-1], trace


def test_every_game_has_a_record_and_as_many_chapters_as_it_counts(slug, rules, traces):
    for trace in traces:
        state = trace.states[-1]
        record = whole_record(slug, rules, state, str)
        assert json.loads(json.dumps(record)) == record
        assert record["winners"] == list(rules.result(state))
        numbers = [chapter.number for chapter in rules.chapters(state)]
        assert numbers == list(range(1, rules.chapter_count(state) + 1))


@pytest.mark.slow
def test_no_secret_reaches_a_view(slug, rules, probe, traces, rng):
    for trace, state in states_of(traces):
        seat = rng.choice([None, *state.roster.everyone])
        scrambled = probe.scramble(state, seat, rng)
        view, other = rules.view(state, seat), rules.view(scrambled, seat)
        assert (view, view.texts) == (other, other.texts), trace
        assert rules.chapters(state) == rules.chapters(scrambled), trace
        assert view.chat.silence in (None, *GAMES[slug].silences)


@pytest.mark.slow
def test_a_secret_move_changes_no_one_elses_view(rules, probe, traces):
    checked = 0
    for trace, before, seat, move, after in moves_of(traces):
        # Coming back is public, and so is the end of a stage.
        if before.roster.is_present(seat) and probe.is_secret(before, move, after):
            checked += 1
            for other in {None, *before.roster.everyone} - {seat}:
                assert rules.view(before, other) == rules.view(after, other), (trace, move)
    assert checked > 100


@pytest.mark.slow
def test_a_repeated_move_is_refused_or_changes_nothing(slug, rules, probe, traces):
    for trace, before, seat, move, after in moves_of(traces):
        if move.kind == "more_time":  # each press is another period
            continue
        if probe.may_repeat(before, seat, move, after):
            again = rules.apply(after, seat, move, Random(0))
            assert rules.view(again, seat) == rules.view(after, seat), (trace, move)
        else:
            assert_refused(slug, after, seat, move)


def test_a_move_from_an_earlier_chapter_is_refused(slug, rules, traces, rng):
    for trace, before, seat, move, _ in moves_of(traces):
        later = rng.choice(trace.states)
        if rules.chapter_count(later) > rules.chapter_count(before) and move.kind != "prepare":
            assert_refused(slug, later, seat, move)


@pytest.mark.slow
def test_a_move_that_is_not_on_offer_is_refused_in_words(slug, rules, traces, rng):
    for trace in traces:
        moves = [(n, e.move) for n, e in enumerate(trace.entries) if isinstance(e, Played)]
        for number, move in moves:
            state = rng.choice(trace.states[max(0, number - 12) : number + 12])
            seat = rng.choice(state.roster.everyone)
            move = rng.choice([move, move, move, move.but(step="")])
            if rules.view(state, seat).offers.get(move.kind) != move.step:
                assert_refused(slug, state, seat, move)


def test_a_card_that_does_not_exist_is_refused_in_words(slug, traces):
    for _, before, seat, move, _ in moves_of(traces):
        if hasattr(move, "card"):
            assert_refused(slug, before, seat, move.but(card=-1))


def test_a_refused_event_has_words(slug, traces):
    refusals = [refusal for trace in traces for refusal in trace.refusals]
    assert len({refusal.code for refusal in refusals}) > 3
    assert all(words_for(refusal, slug) for refusal in refusals)


def test_what_the_host_is_told_beforehand_betrays_no_secret(slug, rules, probe, traces, rng):
    kind, names = GAMES[slug], [f"Player {seat}" for seat in range(99)]

    def told(state, event):
        after = rules.handle(state, event, Random(0))
        return kind.foresee(rules.view(state, None), rules.view(after, None), names)

    warned = 0
    for trace, state in states_of(traces, every=7):
        if state.over or state.asleep:
            continue
        moving = kind.moving_on(rules.view(state, None), names)
        assert moving is None or bool(moving.effect_if_told) == (moving.teller is not None)
        event = Away(rng.choice(state.roster.present), by_host=True)
        warned += bool(warnings := told(state, event))
        assert warnings == told(probe.scramble(state, None, rng), event), trace
    assert warned > 5 or kind.foresee is GameKind.foresee
