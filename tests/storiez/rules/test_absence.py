import pytest

from lobby.engine.events import ChangePace, Finish, Join, LastTurn
from storiez.rules.moves import Announce, HandIn
from tests.lobby.engine.driver import CORRESPONDENCE, LIVE, both_paces

from .table import Table


@both_paces
def test_one_who_misses_two_deadlines_with_no_move_between_them_is_away(pace):
    table = Table(3, pace)
    table.deadline()
    table.deadline()
    table.tell(1).deadline()
    assert table.presence == ["away", "present", "present"]
    table.tell(2).deadline()
    assert table.presence == ["away", "present", "present"]


@both_paces
def test_an_away_player_is_passed_over_and_left_out_of_a_new_recall(pace):
    table = Table(4, pace)
    table.away(1)
    table.recall(1).back(1)
    assert (table.view().challenger, table.view().recallers) == (2, (3, 0))
    assert table.offers(1) == {}
    assert table.answer(right=True).scores == [1, 0, 0, 1]


def test_the_turn_passes_from_one_who_goes_away_and_their_card_stays():
    table = Table().turn_card()
    table.away(0)
    assert (table.waits, table.view().count) == ({1: "continue"}, 1)


def test_the_timer_starts_if_the_challenger_goes_away_and_the_next_player_begins_for_them():
    table = Table().tell(1).end()
    table.away(1)
    assert table.stage == "recall"
    assert table.answer(right=False).scores == [0, 2, 0, 0]
    assert table.waits == {2: "announce"}


@both_paces
def test_an_away_recaller_is_not_waited_for_and_is_still_paid(pace):
    table = Table(3, pace).recall(1)
    table.away(0)
    assert list(table.waits) == [2]
    assert table.answer(right=True).scores == [1, 0, 1]


def test_an_away_recallers_proposal_is_withdrawn_and_any_move_brings_them_back():
    table = Table().recall(2)
    table.name([0], table.pile[0])
    table.away(0)
    table.name([1], table.pile[0])
    assert table.view().turned == ()
    table.name([0], table.pile[0])
    assert (table.presence[0], len(table.view().turned)) == ("present", 1)


def test_taking_turns_passes_over_an_away_recaller():
    table = Table(taking_turns=True).recall(1)
    table.away(2)
    assert table.waits == {3: "name"}


def test_a_live_recall_timer_stops_for_no_ones_absence():
    table = Table(2).recall(1)
    timers = table.timers
    table.away(1)
    assert (table.view().outlook.asleep, table.timers) == (True, timers)
    table.name([0], table.pile[0])
    assert table.scores == [1, 0]


def test_nor_does_a_lists_timer():
    table = Table(2, CORRESPONDENCE).recall(1)
    table.start_list(0, table.pile[0])
    table.away(0, 1)
    table.deadline(0)
    assert table.scores == [1, 0]


def test_a_sleeping_table_keeps_the_recall_for_its_only_recaller():
    table = Table(2, CORRESPONDENCE).recall(1)
    timers = table.timers
    table.away(0)
    table.start_list(0, table.pile[0])
    assert table.timers[0] == timers[0]
    table.move(0, HandIn)
    assert table.scores == [1, 0]


def test_with_fewer_than_2_present_the_table_sleeps_and_wakes_on_the_same_clock():
    table = Table(2).tell(1)
    before = table.views_but()
    table.away(1)
    assert (table.view().outlook.asleep, table.waits) == (True, {})
    table.back(1)
    assert table.views_but() == before


@pytest.mark.parametrize(("seat", "right"), [(0, True), (1, False)])
def test_one_who_resigns_is_paid_nothing_and_their_rewards_stay_out_of_play(seat, right):
    table = Table()
    table.give_rewards(4, 4, 0, 0)
    rewards = table.state.rewards[seat]
    table.recall(1).resign(seat)
    assert (table.answer(right).scores[seat], table.winners) == (4, None)
    assert set(rewards).isdisjoint(table.state.subjects)


def test_it_ends_with_no_winner_when_too_few_can_ever_return_and_its_stories_are_kept():
    table = Table(2).recall(1).answer(right=True)
    table.resign(1)
    assert (table.winners, table.last_round["passages"][0]["text"]) == ((), "#101")


@both_paces
def test_after_last_turn_is_called_the_round_is_played_out_and_equals_share(pace):
    table = Table(3, pace).tell(1)
    table.happen(LastTurn())
    assert table.recall(1).answer(right=True).winners == (0, 1)


def test_finish_ends_the_game_at_once_and_the_highest_of_those_still_in_it_win():
    table = Table()
    table.give_rewards(4, 2, 2, 1)
    table.recall(2).resign(0)
    table.happen(Finish())
    assert (table.winners, table.record()["rounds"]) == ((1, 2), [])


@both_paces
def test_a_latecomer_comes_in_at_the_next_round_with_no_rewards(pace):
    table = Table(2, pace).tell(1)
    table.happen(Join())
    assert (table.tell(1).active, table.offers(2)) == (0, {})
    assert table.recall(0).answer(right=True).scores == [0, 1, 0]
    assert table.tell(2).waits == {2: "continue"}


def test_a_latecomer_comes_in_at_once_if_the_round_has_not_begun_or_the_table_is_asleep():
    table = Table(2)
    table.happen(Join())
    assert table.presence[2] == "present"
    table.tell(1).away(1, 2)
    table.happen(Join())
    assert table.waits == {3: "continue"}


@pytest.mark.parametrize("text", [7, None])
def test_a_round_has_begun_once_its_theme_is_announced(text):
    table = Table(2)
    table.move(0, Announce, text)
    table.happen(Join())
    assert table.presence[2] == "arriving"


def test_a_change_of_pace_holds_from_the_next_round():
    table = Table(4, LIVE).tell(1)
    table.happen(ChangePace(CORRESPONDENCE))
    assert table.recall(1).stage == "recall"
    assert table.answer(right=True).recall(1).stage == "lists"
