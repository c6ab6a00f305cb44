"""Where it can be, a refusal is followed by the nearest move that is allowed."""

import pytest

from lobby.engine.events import Back, Finish, Join, MoveOn
from storiez.rules import moves
from tests.lobby.engine.driver import CORRESPONDENCE, both_paces

from .table import Table


def step(table):
    return table.state.round.turn_step


def test_a_move_out_of_turn_is_refused():
    table = Table().tell(1)
    assert table.refusal(2, moves.TurnCard(step(table))) == "not_yours"
    table.move(1, moves.TurnCard)


def test_only_the_challenger_starts_a_live_timer():
    table = Table().tell(1).end()
    assert table.refusal(0, moves.StartTimer(step(table))) == "not_yours"
    table.move(1, moves.StartTimer)


def test_a_story_cannot_end_before_it_has_a_subject():
    table = Table(themes=False)
    assert table.refusal(0, moves.EndStory(step(table))) == "needs_a_subject"
    table.tell(1).end()


def test_turning_a_card_commits_a_player_to_its_passage():
    table = Table().tell(1).turn_card()
    assert table.refusal(1, moves.EndStory(step(table))) == "committed"
    assert table.refusal(1, moves.TurnCard(step(table))) == "committed"


def test_no_card_can_be_turned_when_none_is_left():
    table = Table(2, deck=(1, 18)).tell(18)
    assert table.refusal(0, moves.TurnCard(step(table))) == "no_subject_left"
    table.end()


def test_a_player_catches_up_before_a_turn_and_before_a_list():
    table = Table(4, CORRESPONDENCE).tell(2)
    assert table.refusal(2, moves.TurnCard(step(table))) == "catch_up_first"
    assert table.end().refusal(0, moves.StartTimer(step(table))) == "catch_up_first"
    table.start_list(0)


def test_a_second_press_of_next_covers_nothing_more():
    table = Table(4, CORRESPONDENCE).tell(3)
    press = moves.Cover(table.offers(3)["cover"])
    table.move(3, moves.Cover)
    assert table.refusal(3, press) == "moved_on"


def test_a_name_for_a_card_that_has_been_turned_is_not_taken_for_the_next():
    table = Table().recall(2)
    late = moves.Name(table.offers(3)["name"], table.pile[0])
    table.name([0, 1], table.pile[0])
    assert table.refusal(3, late) == "moved_on"


def test_the_challenger_names_nothing():
    table = Table().recall(1)
    name = moves.Name(table.offers(0)["name"], table.pile[0])
    assert table.refusal(1, name) == "challenger_sits_out"


@both_paces
def test_a_name_that_is_no_subject_is_no_mistake_and_the_player_is_asked_again(pace):
    table = Table(2, pace).recall(1)
    if pace is CORRESPONDENCE:
        table.start_list(0)
    for card in (999, table.view().theme_card):
        assert table.refusal(0, moves.Name(table.offers(0)["name"], card)) == "no_such_card"
    table.name([0], table.pile[0])


def test_a_blank_cannot_be_named_at_a_live_table():
    table = Table(2).recall(1)
    assert table.refusal(0, moves.Name(table.offers(0)["name"], None)) == "no_such_card"


def test_a_list_is_no_longer_than_the_pile():
    table = Table(3, CORRESPONDENCE).recall(1)
    table.start_list(0, table.wrong)
    assert table.refusal(0, moves.Name(table.offers(0)["hand_in"], table.wrong)) == "not_yours"


def test_a_list_that_is_in_cannot_be_changed_or_begun_again():
    table = Table(3, CORRESPONDENCE).recall(1)
    table.start_list(0, table.wrong)
    change = moves.Unlist(table.offers(0)["unlist"])
    table.deadline(0)
    assert table.refusal(0, change) == "list_is_in"
    assert table.refusal(0, moves.StartTimer(step(table))) == "list_is_in"


def test_a_move_for_a_round_that_is_over_is_refused():
    table = Table().recall(1)
    late = moves.Name(table.offers(0)["name"], table.pile[0])
    table.deadline()
    assert table.refusal(0, late) == "round_over"


def test_a_sleeping_table_takes_no_move():
    table = Table(2)
    table.away(1)
    assert table.refusal(0, moves.Announce(step(table), 7)) == "asleep"
    assert table.event_refusal(MoveOn(table.view().timer)) == "asleep"


def test_one_who_has_resigned_cannot_move_or_come_back():
    table = Table()
    table.resign(0)
    assert table.refusal(0, moves.Announce(step(table))) == table.event_refusal(Back(0)) == "gone"


def test_a_latecomer_cannot_move_before_the_next_round():
    table = Table().tell(1)
    table.happen(Join())
    assert table.refusal(4, moves.TurnCard(step(table))) == "arriving"


def test_a_finished_game_takes_nothing():
    table = Table()
    table.happen(Finish())
    assert table.refusal(0, moves.Announce(step(table))) == table.event_refusal(Join()) == "over"


def test_a_second_press_of_move_on_does_not_pass_the_next_turn():
    table = Table()
    press = MoveOn(table.view().timer)
    table.happen(press)
    assert table.event_refusal(press) == "moved_on"


def test_a_ninth_player_cannot_join_until_a_seat_is_given_up():
    table = Table(8)
    assert table.event_refusal(Join()) == "full"
    table.resign(7)
    table.happen(Join())


@pytest.mark.parametrize(("subjects", "stay"), [(21, True), (22, False)])
def test_rewards_stay_in_play_once_a_latecomer_makes_the_deck_too_small(subjects, stay):
    table = Table(2, deck=(1, subjects)).tell(2)
    table.happen(Join())
    assert table.state.rewards_stay is stay


def test_the_rewards_of_one_who_has_resigned_do_not_count_towards_that():
    table = Table(3, deck=(1, 22))
    table.give_rewards(0, 0, 1)
    table.resign(2)
    table.happen(Join())
    assert table.state.rewards_stay
