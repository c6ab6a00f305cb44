import pytest

from factum.rules.state import Side

from .table import NEW, REIGNING, Table


def points(table, team, *extra):
    return [(seat in team) + extra.count(seat) for seat in table.seats]


def ballot_points(table, teller, *votes):
    before = table.until("ballot", teller).scores
    table.vote(*votes)
    return {s: table.scores[s] - before[s] for s in table.seats if table.scores[s] != before[s]}


@pytest.mark.parametrize("guessing", list(Side))
def test_a_right_guess_pays_the_guessing_team_1_each_and_its_captain_1_on_top(guessing):
    table = Table().until("guess", guessing=guessing)
    cast = table.cast
    table.agree_on(table.story_card)
    if guessing == "judge":
        assert table.scores == points(table, cast.judge_team, cast.judge)
    else:
        assert table.scores == points(table, cast.storyteller_team, 0)


@pytest.mark.parametrize("guessing", list(Side))
def test_a_wrong_guess_pays_the_confusers_their_captain_and_whoever_added_the_card(guessing):
    table = Table().until("guess", guessing=guessing)
    team, captain = table.confusers, 0 if guessing == "judge" else table.cast.judge
    table.agree_on(table.card_of(team[-1]))
    assert table.scores == points(table, team, captain, team[-1])


def test_no_one_is_paid_for_a_card_from_the_deck():
    table = Table().until("guess")
    team = table.confusers
    (from_deck,) = set(table.decoys) - {table.card_of(seat) for seat in team}
    table.agree_on(from_deck)
    assert table.scores == points(table, team, 0)


def test_the_most_in_one_turn_is_6():
    table = Table().play_turn(5).until("guess")
    before = table.scores[0]
    table.agree_on(table.card_of(0))
    table.vote(NEW)
    assert table.scores[0] - before == 6


def test_the_first_story_reigns_without_a_vote_and_without_points():
    table = Table().play_turn(3)
    assert (table.stage, table.view().title.teller, table.scores[3]) == ("volunteer", 3, 0)


@pytest.mark.parametrize(
    ("votes", "holder", "paid"),
    [
        ((NEW, NEW, REIGNING), 1, {1: 3}),
        ((NEW, REIGNING, REIGNING), 0, {0: 3}),
        ((NEW, REIGNING), 0, {}),
        ((), 0, {}),
    ],
)
def test_a_ballot_against_a_story_that_has_not_been_paid(votes, holder, paid):
    table = Table().play_turn(0)
    assert ballot_points(table, 1, *votes) == paid
    assert table.view().title.teller == holder


@pytest.mark.parametrize(
    ("votes", "holder", "paid"),
    [((NEW,), 2, {0: -3, 2: 3}), ((REIGNING,), 0, {}), ((NEW, REIGNING), 0, {}), ((), 0, {})],
)
def test_a_ballot_against_a_story_that_has_been_paid(votes, holder, paid):
    table = Table().play_turn(0).play_turn(1, REIGNING)
    assert ballot_points(table, 2, *votes) == paid
    assert table.view().title.teller == holder


@pytest.mark.parametrize("vote", [NEW, REIGNING])
@pytest.mark.parametrize(("earlier", "paid"), [((), {0: 3}), ((REIGNING,), {})])
def test_one_who_told_both_stories_never_holds_more_than_3_points_for_it(earlier, paid, vote):
    table = Table().play_turn(0).play_turn(1, *earlier)
    assert list(table.until("ballot", 0).waits) == [1, 2, 3, 4, 5]
    assert ballot_points(table, 0, vote) == paid
    assert table.view().title.story == (103 if vote is NEW else 101)


def test_the_3_points_move_with_the_title_even_from_one_who_has_resigned():
    table = Table().play_turn(0).play_turn(1, REIGNING)
    table.resign(0)
    assert ballot_points(table, 2, NEW) == {0: -3, 2: 3}


def test_one_who_has_resigned_is_not_paid_for_the_title_and_so_loses_nothing_with_it():
    table = Table().play_turn(0)
    table.resign(0)
    assert ballot_points(table, 1, REIGNING) == {}
    table.until("ballot", 2).resign(2)
    assert ballot_points(table, 2, NEW) == {}
    assert ballot_points(table, 3, NEW) == {3: 3}


@pytest.mark.parametrize(
    ("options", "target"), [({}, 15), ({"target": 5}, 5), ({"target": 30}, 30)]
)
@pytest.mark.parametrize("short", [0, 1])
def test_the_first_to_the_target_wins(options, target, short):
    table = Table(**options)
    table.set_scores(target - 2 - short, 0, 0, 0, 0, 0)
    table.play_turn(0, guessing=Side.STORYTELLER)
    assert table.winners == (None if short else (0,))


def test_the_target_is_checked_after_the_ballot_which_can_take_a_win_away():
    table = Table().play_turn(0).play_turn(1, REIGNING).until("ballot", 2)
    table.set_scores(16, 0, 0, 0, 0, 0)
    table.vote(NEW)
    assert (table.scores[0], table.winners) == (13, None)


@pytest.mark.parametrize(("second", "winners"), [(15, (0,)), (16, (0, 1)), (17, (1,))])
def test_of_several_at_the_target_the_highest_wins_and_equals_share(second, winners):
    table = Table().play_turn(0).until("ballot", 1)
    table.set_scores(16, second, 15, 0, 0, 0)
    table.vote()
    assert table.winners == winners
