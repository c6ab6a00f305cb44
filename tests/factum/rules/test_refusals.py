"""Where it can be, a refusal is followed by the nearest move that is allowed."""

from factum.rules import moves
from factum.rules.state import Side
from lobby.engine.events import Back, Finish, Join, LastTurn, MoveOn

from .table import NEW, Table


def claim(table, seat):
    return moves.Claim(table.step, table.hand(seat)[0])


def test_the_last_storyteller_cannot_claim():
    table = Table().play_turn(0)
    assert table.refusal(0, claim(table, 0)) == "told_last"
    table.claim(1)


def test_one_whose_story_went_untold_cannot_claim():
    table = Table()
    table.until("tell").deadline()
    assert table.refusal(0, claim(table, 0)) == "barred"
    table.claim(1)


def test_no_one_tells_twice_when_everyone_tells_once():
    table = Table(ending="everyone").play_turn(0).play_turn(1)
    assert table.refusal(0, claim(table, 0)) == "told_already"
    table.claim(2)


def test_the_second_to_volunteer_is_too_late():
    table = Table().until("tell")
    assert table.refusal(1, claim(table, 1)) == "storyteller_taken"


def test_the_second_to_claim_as_judge_is_too_late():
    table = Table().until("choose")
    assert table.refusal(table.cast.judge_team[1], moves.ClaimJudge(table.step)) == "judge_taken"


def test_a_card_from_another_hand_cannot_be_told_about_prepared_set_aside_or_added():
    table = Table()
    card = table.hand(1)[4]
    assert table.refusal(0, moves.Claim(table.step, card)) == "not_in_hand"
    assert table.refusal(0, moves.Prepare(moves.ANY_TURN, card, 9)) == "not_in_hand"
    for stage in ("judge", "add"):
        assert table.until(stage).refusal(0, moves.Add(table.step, card)) == "not_in_hand"
    table.add(0)


def test_the_story_card_cannot_be_added_as_well():
    table = Table().until("add")
    assert table.refusal(0, moves.Add(table.step, table.story_card)) == "not_in_hand"


def test_another_players_move_is_refused():
    table = Table().until("tell")
    step, ally, rival = table.step, table.cast.storyteller_team[1], table.cast.judge_team[1]
    assert table.refusal(ally, moves.Tell(step, 9)) == "not_yours"
    assert table.until("judge").refusal(ally, moves.ClaimJudge(step)) == "not_yours"
    assert table.until("choose").refusal(rival, moves.Choose(step, Side.JUDGE)) == "not_yours"
    assert table.until("add").refusal(rival, moves.Add(step, table.hand(rival)[0])) == "not_yours"
    assert table.until("guess").refusal(ally, moves.Guess(step, table.story_card)) == "not_yours"


def test_a_second_card_cannot_be_added():
    table = Table().until("add")
    table.add(0)
    assert table.refusal(0, moves.Add(table.step, table.hand(0)[0])) == "added_already"


def test_captains_do_not_vote():
    table = Table().until("guess")
    for captain in (0, table.cast.judge):
        guess = moves.Guess(table.step, table.story_card)
        assert table.refusal(captain, guess) == "captains_do_not_vote"


def test_a_guess_must_be_on_the_table():
    table = Table().until("guess")
    seat = table.guessers[0]
    assert table.refusal(seat, moves.Guess(table.step, table.hand(seat)[0])) == "not_on_table"
    table.guess([seat], table.story_card)


def test_the_first_turn_has_no_ballot():
    table = Table().until("judge")
    assert table.refusal(1, moves.Vote(table.step, NEW)) == "no_ballot"


def test_the_tellers_of_the_two_stories_do_not_vote():
    table = Table().play_turn(5).until("ballot")
    assert {table.refusal(seat, moves.Vote(table.step, NEW)) for seat in (0, 5)} == {"own_story"}
    table.move(1, moves.Vote, NEW)


def test_a_move_before_its_stage_is_too_early():
    table = Table().play_turn(5)
    for stage in ("volunteer", "tell"):
        assert table.until(stage).refusal(1, moves.Vote(table.step, NEW)) == "too_early"
        assert table.refusal(1, moves.Add(table.step, table.hand(1)[0])) == "too_early"


def test_a_move_after_its_stage_is_too_late():
    table = Table().until("add")
    assert table.refusal(0, moves.Tell(table.step, 9)) == "stage_over"
    assert table.refusal(0, moves.Add(table.step, None)) == "stage_over"


def test_a_move_for_a_turn_that_is_over_or_void_is_refused():
    table = Table()
    stale = claim(table, 1)
    table.until("tell").deadline()
    assert table.refusal(1, stale) == "turn_over"
    table.claim(1)


def test_the_storyteller_tells_before_preparing_another_story():
    table = Table().until("tell")
    assert table.refusal(0, moves.Prepare(moves.ANY_TURN, table.hand(0)[0], 9)) == "tell_first"
    table.until("judge").prepare(0, 9)


def test_nor_can_they_prepare_one_while_the_table_sleeps_for_telling_would_wipe_it():
    table = Table(4).until("tell")
    table.away(1)
    assert table.refusal(0, moves.Prepare(moves.ANY_TURN, table.hand(0)[0], 9)) == "asleep"
    table.prepare(2, 9)


def test_a_story_cannot_be_ready_without_a_text():
    table = Table()
    assert table.refusal(0, moves.Prepare(moves.ANY_TURN, table.hand(0)[0])) == "nothing_prepared"


def test_a_sleeping_table_takes_no_move_but_one_that_wakes_it():
    table = Table(4)
    table.away(3)
    assert table.refusal(0, claim(table, 0)) == "asleep"
    assert table.event_refusal(MoveOn(table.view().timer)) == "asleep"
    table.claim(3)


def test_one_who_has_resigned_cannot_move_or_come_back():
    table = Table()
    move = claim(table, 0)
    table.resign(0)
    assert table.refusal(0, move) == table.event_refusal(Back(0)) == "gone"


def test_a_latecomer_cannot_move_before_the_next_turn():
    table = Table().play_turn(5).until("ballot")
    table.happen(Join())
    assert table.refusal(6, moves.Vote(table.step, NEW)) == "arriving"


def test_a_finished_game_takes_nothing():
    table = Table()
    table.happen(Finish())
    assert table.refusal(0, claim(table, 0)) == table.event_refusal(LastTurn()) == "over"


def test_a_second_press_of_move_on_does_not_end_the_next_stage():
    table = Table().until("add")
    press = MoveOn(table.view().timer)
    table.happen(press)
    assert table.event_refusal(press) == "stage_over"


def test_a_thirteenth_player_cannot_join_until_a_seat_is_given_up():
    table = Table(12)
    assert table.event_refusal(Join()) == "full"
    table.resign(0)
    table.happen(Join())


def test_no_one_can_join_if_the_deck_would_be_too_small():
    assert Table(4, cards=34).until("guess").event_refusal(Join()) == "no_cards_for_more"
    Table(4, cards=35).until("guess").happen(Join())
