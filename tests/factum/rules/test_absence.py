import pytest

from factum.rules.moves import ClaimJudge, MoreTime, Vote
from factum.rules.state import Side
from lobby.engine.events import Abandon

from .table import NEW, Table


def miss_adding_and_the_ballot(move_between):
    table = Table().play_turn(5).until("add")
    seat = next(seat for seat in table.confusers if seat not in (0, 5))
    table.deadline()
    if move_between:
        table.prepare(seat, 9)
    table.until("ballot").deadline()
    return table.presence[seat]


def test_one_who_misses_two_deadlines_is_away_unless_they_moved_between_them():
    assert miss_adding_and_the_ballot(move_between=False) == "away"
    assert miss_adding_and_the_ballot(move_between=True) == "present"


def test_a_bare_claim_is_no_move_between_two_misses_and_nor_is_taking_more_time():
    table = Table()
    table.deadline()
    called = table.view().called
    table.deadline()
    table.claim(called)
    table.move(called, MoreTime)
    table.deadline()
    assert table.presence[called] == "away"


def test_nor_is_claiming_to_judge():
    table = Table()
    table.until("tell").deadline()
    table.claim(1, text=9)
    table.state = table.state.with_turn(storyteller_team=(1, 2, 3), judge_team=(0, 4, 5))
    table.move(0, ClaimJudge)
    table.deadline()
    assert table.presence[0] == "away"


def test_an_away_player_is_not_waited_for_called_on_or_put_in_a_team():
    table = Table(5)
    table.away(4)
    for _ in range(5):
        table.move_on()
        assert 4 not in table.waits
    cast = table.until("tell").cast
    assert sorted(cast.storyteller_team + cast.judge_team) == [0, 1, 2, 3]


def test_when_the_one_called_on_goes_away_the_next_is_called_on():
    table = Table()
    table.deadline()
    called = table.view().called
    table.away(called)
    assert table.view().called not in (None, called)


def test_an_away_guessers_vote_is_withdrawn_and_they_are_not_counted():
    table = Table().until("guess")
    leaves, stays = table.guessers
    table.guess([leaves], table.decoys[0])
    table.away(leaves)
    assert (table.stage, table.view().turn.guesses) == ("guess", ())
    table.guess([stays], table.story_card)
    assert table.stage == "volunteer"


def test_an_away_voters_ballot_is_not_counted():
    table = Table().play_turn(5).until("ballot")
    table.move(1, Vote, NEW)
    table.away(1)
    table.vote()
    assert table.view().reveal.tally.new == 0


def test_an_away_player_keeps_their_hand_and_is_paid_for_a_turn_that_they_were_part_of():
    table = Table().until("guess")
    seat = table.guessers[0]
    hand = table.hand(seat)
    table.away(seat)
    table.play_turn(0)
    assert (table.hand(seat), table.scores[seat]) == (hand, 1)


@pytest.mark.parametrize("by_moving", [False, True])
def test_one_press_or_any_move_brings_a_player_back_to_their_team(by_moving):
    table = Table().until("guess")
    seat = table.guessers[0]
    table.away(seat)
    if by_moving:
        table.prepare(seat, 9)
    else:
        table.back(seat)
    assert (table.presence[seat], table.waits[seat]) == ("present", "guess")


def test_one_who_comes_back_without_a_team_votes_in_the_ballot_at_once():
    table = Table().play_turn(5)
    table.away(1)
    table.until("judge").back(1)
    assert set(table.offers(1)) == {"vote", "prepare"}


def test_one_who_resigns_is_away_for_good_is_paid_nothing_and_their_hand_is_discarded():
    table = Table().until("guess")
    seat = table.guessers[0]
    hand = table.hand(seat)
    table.resign(seat)
    assert set(table.state.discards) == set(hand)
    table.away(seat)
    table.play_turn(0)
    assert (table.presence[seat], table.hand(seat), table.scores[seat]) == ("gone", (), 0)


def test_one_who_has_resigned_cannot_win_or_end_the_game():
    table = Table().play_turn(0).until("ballot", 1)
    table.set_scores(0, 0, 20, 0, 0, 0)
    table.resign(2)
    table.vote()
    assert table.winners is None


@pytest.mark.parametrize("goes", [Table.away, Table.resign])
def test_a_turn_is_void_if_its_storyteller_goes_before_telling(goes):
    table = Table().until("tell")
    goes(table, 0)
    assert (table.stage, table.view().voided) == ("volunteer", "untold")


@pytest.mark.parametrize("stage", ["judge", "add", "guess"])
def test_a_turn_is_void_if_no_one_is_present_who_could_judge_or_guess_it(stage):
    table = Table(8)
    hands = [sorted(table.hand(seat)) for seat in table.seats]
    table.until(stage)
    table.away(*(table.cast.judge_team if stage == "judge" else table.guessers))
    assert table.view().voided == ("no_judge" if stage == "judge" else "no_guesser")
    assert [sorted(table.hand(seat)) for seat in table.seats] == hands
    assert (table.scores, table.view(0).prepared.story) == ([0] * 8, 101)


def test_otherwise_a_turn_goes_on_without_its_captains():
    table = Table().until("choose")
    table.away(0, table.cast.judge)
    assert (table.stage, table.cast.guessing) == ("add", Side.JUDGE)
    assert len(table.play_turn(0).record()["turns"]) == 1


@pytest.mark.parametrize("stage", ["volunteer", "tell", "judge", "choose", "add", "guess"])
def test_with_fewer_than_4_present_the_table_sleeps_and_wakes_on_the_same_clock(stage):
    table = Table(4).until(stage)
    before, seat = table.views_but(), next(iter(table.waits))
    table.away(seat)
    assert (table.view().outlook.asleep, table.waits) == (True, {})
    table.back(seat)
    assert table.views_but() == before


def test_it_ends_with_no_winner_when_too_few_can_ever_return_and_its_stories_are_kept():
    table = Table(5).play_turn(0)
    table.resign(0)
    assert table.winners is None
    table.resign(1)
    assert (table.winners, table.record()["turns"][0]["story"]) == ((), "#101")


def test_a_table_that_sleeps_too_long_ends_with_no_winner():
    table = Table(4).play_turn(0)
    table.away(0)
    table.happen(Abandon())
    assert (table.winners, table.timers) == ((), [])
