import pytest

from factum.rules.moves import Vote
from factum.rules.state import Side
from tests.lobby.engine.driver import both_paces

from .table import NEW, STAGES, Table


def next_called(table):
    table.move_on()
    return table.view().called


@both_paces
def test_with_no_volunteer_the_one_who_has_told_fewest_is_called_on_for_one_more_period(pace):
    table = Table(4, pace).play_turn(0).play_turn(1).play_turn(2)
    timers = table.timers
    table.deadline()
    assert table.waits == {0: "volunteer", 1: "volunteer", 3: "called"}
    assert table.timers != timers
    assert table.missed == set()
    table.deadline()
    assert table.missed == {3}
    assert table.view().called in (0, 1)


def test_ties_for_being_called_on_are_drawn_by_lot():
    assert {next_called(Table(4, seed=seed)) for seed in range(30)} == {0, 1, 2, 3}


def test_anyone_eligible_may_claim_while_another_is_called_on():
    table = Table()
    other = (next_called(table) + 1) % 6
    table.claim(other)
    assert (table.cast.storyteller, table.view().called, table.missed) == (other, None, set())


@pytest.mark.parametrize("seed", range(4))
def test_the_calls_go_round_and_round(seed):
    table = Table(4, seed=seed).play_turn(0)
    calls = [next_called(table) for _ in range(9)]
    assert sorted(calls[:3]) == [1, 2, 3]
    assert calls == calls[:3] * 3


@both_paces
def test_an_untold_turn_is_void_its_card_returns_and_it_counts_for_nothing(pace):
    table = Table(6, pace)
    hand = table.hand(0)
    table.until("tell").deadline()
    assert (table.stage, table.view().number, table.missed) == ("volunteer", 1, {0})
    assert sorted(table.hand(0)) == sorted(hand)
    assert (table.scores, table.record()["turns"]) == ([0] * 6, [])


def test_one_who_did_not_tell_cannot_claim_until_a_turn_has_been_played():
    table = Table().play_turn(5)
    table.until("tell").deadline()
    assert list(table.waits) == [1, 2, 3, 4]
    assert list(table.play_turn(1).waits) == [0, 2, 3, 4, 5]


def test_one_who_did_not_tell_can_claim_if_no_one_else_can():
    table = Table(4, ending="everyone").play_turn(1).play_turn(2).play_turn(3)
    table.until("tell").deadline()
    assert table.waits == {0: "volunteer"}


@both_paces
def test_with_no_claim_a_judge_is_drawn_with_one_more_period_and_no_one_has_missed(pace):
    places = set()
    for seed in range(15):
        table = Table(6, pace, seed=seed).until("judge")
        timers = table.timers
        table.deadline()
        assert (table.waits, table.missed) == ({table.cast.judge: "choose"}, set())
        assert table.timers != timers
        places.add(table.cast.judge_team.index(table.cast.judge))
    assert places == {0, 1, 2}


@both_paces
def test_with_no_choice_the_judges_team_guesses(pace):
    table = Table(6, pace).until("choose")
    table.deadline()
    assert (table.cast.guessing, table.missed) == (Side.JUDGE, {table.cast.judge})


@both_paces
def test_play_goes_on_with_the_cards_that_are_in_and_no_ones_hand_is_played_for_them(pace):
    table = Table(12, pace).until("add")
    prompt, *late = table.confusers
    hands = [table.hand(seat) for seat in late]
    table.add(prompt)
    table.deadline()
    assert (len(table.view().turn.table), table.missed) == (5, set(late))
    assert [table.hand(seat) for seat in late] == hands


@both_paces
def test_the_card_with_the_most_votes_is_the_guess(pace):
    table = Table(12, pace).until("guess")
    guessers, cards = table.guessers, table.decoys
    table.guess(guessers[:1], cards[0])
    table.guess(guessers[1:3], cards[1])
    table.deadline()
    assert (table.view().reveal.chosen, table.missed) == (cards[1], set(guessers[3:]))


def test_a_tied_guess_is_drawn_by_lot_and_split_guessers_have_not_missed():
    drawn = set()
    for seed in range(10):
        table = Table(seed=seed).until("guess")
        cards = table.decoys[:2]
        for seat, card in zip(table.guessers, cards, strict=True):
            table.guess([seat], card)
        table.deadline()
        assert table.missed == set()
        drawn.add(cards.index(table.view().reveal.chosen))
    assert drawn == {0, 1}


@both_paces
def test_with_no_votes_the_confusing_team_wins_and_no_card_was_chosen(pace):
    table = Table(6, pace).until("guess")
    team = table.confusers
    table.deadline()
    assert table.view().reveal.chosen is None
    assert table.scores == [(seat in team) + (seat == 0) for seat in table.seats]


@both_paces
def test_missing_ballots_abstain(pace):
    table = Table(6, pace).play_turn(5).until("ballot")
    table.move(1, Vote, NEW)
    table.deadline()
    assert (table.record()["turns"][1]["ballot"], table.missed) == (
        {"new": 1, "reigning": 0},
        {2, 3, 4},
    )


@pytest.mark.parametrize("stage", STAGES)
def test_moving_on_is_as_if_the_deadline_had_passed_though_no_one_has_missed(stage):
    moved_on, expired = (Table().play_turn(5).until(stage) for _ in range(2))
    moved_on.move_on()
    expired.deadline()
    assert moved_on.views_but() == expired.views_but()
    assert moved_on.missed == set()
