import pytest

from factum.rules.moves import Add, Prepare, Vote
from factum.rules.state import Side

from .table import NEW, REIGNING, Table


def test_nothing_can_be_set_aside_or_voted_for_until_the_story_is_told():
    table = Table().play_turn(5).until("tell")
    assert set(table.offers(1)) == {"prepare"}
    assert {"add", "vote"} <= set(table.until("judge").offers(1))


def test_a_card_set_aside_is_played_if_its_team_confuses_and_otherwise_stays_in_the_hand():
    table = Table().until("judge")
    ours, theirs = table.cast.storyteller_team[1], table.cast.judge_team[1]
    card, hand = table.hand(ours)[0], table.hand(theirs)
    table.add(ours)
    table.add(theirs)
    table.until("add", guessing=Side.JUDGE)
    assert table.card_of(ours) == card
    assert ours not in table.waits
    assert table.play_turn(0).hand(theirs) == hand


def test_a_card_set_aside_is_secret_and_can_be_changed_or_withdrawn():
    table = Table().until("judge")
    others, changes = table.views_but(0), table.cast.storyteller_team[1]
    table.add(0)
    assert table.views_but(0) == others
    table.move(0, Add, None)
    card = table.hand(changes)[3]
    table.add(changes)
    table.move(changes, Add, card)
    table.until("add")
    assert (table.card_of(0), table.card_of(changes)) == (None, card)


def test_an_early_ballot_can_be_changed_or_withdrawn_and_is_counted_in_stage_7():
    table = Table().play_turn(5).until("judge")
    for seat, choice in [(1, NEW), (2, NEW), (2, REIGNING), (3, NEW), (3, None)]:
        table.move(seat, Vote, choice)
    assert list(table.until("ballot").waits) == [3, 4]
    table.vote()
    tally = table.view().reveal.tally
    assert (tally.new, tally.reigning) == (1, 1)


def test_a_stage_in_which_every_move_is_already_in_passes_at_once():
    table = Table().play_turn(5).until("judge")
    for seat in table.seats:
        table.add(seat)
    for seat in (1, 2, 3, 4):
        table.move(seat, Vote, NEW)
    assert table.until("add").stage == "guess"
    table.agree_on(table.story_card)
    assert (table.stage, table.view().title.teller) == ("volunteer", 0)


def before_stage_1(*tellers):
    table = Table()
    for teller in tellers[:-1]:
        table.play_turn(teller)
    return table.until("guess", tellers[-1])


def test_of_equals_the_story_that_was_ready_first_volunteers_with_its_card():
    table = before_stage_1(0)
    card = table.hand(4)[1]
    table.prepare(4, 44, place=1)
    table.prepare(2, 22)
    table.play_turn(0)
    assert (table.stage, table.cast.storyteller) == ("judge", 4)
    assert (table.view().turn.story, table.story_card) == (44, card)
    assert (table.view(4).prepared, table.view(2).prepared.story) == (None, 22)


def test_one_who_has_told_fewer_stories_goes_before_one_who_was_ready_first():
    table = before_stage_1(1, 0)
    table.prepare(1, 11)
    table.prepare(2, 22)
    assert table.play_turn(0).cast.storyteller == 2


def test_the_last_storytellers_ready_story_waits_a_turn():
    table = before_stage_1(0)
    table.prepare(0, 9, place=2)
    assert table.play_turn(0).stage == "volunteer"
    assert table.play_turn(1).view().turn.story == 9


@pytest.mark.parametrize(("withdrawn", "teller"), [(False, 4), (True, 2)])
def test_an_edited_story_keeps_its_place_and_a_withdrawn_one_loses_it(withdrawn, teller):
    table = before_stage_1(0)
    table.prepare(4, 44)
    table.prepare(2, 22)
    if withdrawn:
        table.move(4, Prepare, None)
    table.prepare(4, 45)
    assert table.play_turn(0).cast.storyteller == teller


def test_a_withdrawn_story_does_not_volunteer():
    table = before_stage_1(0)
    table.prepare(4, 44)
    table.move(4, Prepare, None)
    assert table.play_turn(0).stage == "volunteer"
    assert table.view(4).prepared.story == 44


def test_a_story_whose_card_has_left_the_hand_is_kept_as_a_draft():
    table = Table().until("add")
    seat = table.confusers[1]
    table.prepare(seat, 9)
    prepared = table.play_turn(0).view(seat).prepared
    assert (table.stage, prepared.story, prepared.card) == ("volunteer", 9, None)
