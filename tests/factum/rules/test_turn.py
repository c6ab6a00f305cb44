from collections import Counter

import pytest

from factum.rules import RULES
from factum.rules.moves import Add, Choose, ClaimJudge, MoreTime, Tell, Vote
from factum.rules.state import Side
from tests.lobby.engine.driver import CORRESPONDENCE, both_paces

from .table import NEW, REIGNING, Table

every_size = pytest.mark.parametrize("players", range(4, 13))


def test_it_is_for_4_to_12_and_a_deck_needs_5_cards_a_player_and_10_more():
    assert (RULES.min_players, RULES.max_players) == (4, 12)
    assert (RULES.cards_needed(4), RULES.cards_needed(12)) == ({"": 30}, {"": 70})


@every_size
def test_each_holds_5_cards_of_their_own(players):
    table = Table(players, cards=5 * players + 10)
    assert [len(table.hand(seat)) for seat in table.seats] == [5] * players
    assert len({card for seat in table.seats for card in table.hand(seat)}) == 5 * players
    assert table.hand(None) == ()


@both_paces
def test_a_turn_passes_through_its_stages_and_waits_for_those_who_act(pace):
    table = Table(6, pace).play_turn(5)
    assert table.waits == dict.fromkeys(range(5), "volunteer")
    assert table.until("tell").waits == {0: "tell"}
    ours, theirs = table.cast.storyteller_team, table.cast.judge_team
    assert table.until("judge").waits == dict.fromkeys(theirs, "judge")
    assert table.until("choose").waits == {theirs[0]: "choose"}
    assert table.until("add").waits == dict.fromkeys(ours, "add")
    assert table.until("guess").waits == dict.fromkeys(theirs[1:], "guess")
    assert table.until("ballot").waits == dict.fromkeys((1, 2, 3, 4), "vote")


@every_size
def test_the_teams_are_equal_but_an_odd_player_goes_to_the_storytellers(players):
    cast = Table(players).until("tell", teller=2).cast
    assert cast.storyteller == 2
    assert 2 in cast.storyteller_team
    assert sorted(cast.storyteller_team + cast.judge_team) == list(range(players))
    assert len(cast.storyteller_team) - len(cast.judge_team) == players % 2


def test_the_teams_are_drawn_at_random_and_are_never_the_two_of_the_last_turn():
    seen = set()
    for seed in range(12):
        table, teams = Table(4, seed=seed), []
        for teller in (0, 1, 2):
            cast = table.until("tell", teller).cast
            teams.append({cast.storyteller_team, cast.judge_team})
            table.play_turn(teller)
        assert teams[0] != teams[1] != teams[2]
        seen |= teams[0]
    assert len(seen) == 6


def test_a_claim_may_bring_its_story_with_it():
    table = Table()
    table.claim(0, text=7)
    assert (table.stage, table.view().turn.story) == ("judge", 7)


def test_only_the_storyteller_sees_the_card_until_a_judge_has_claimed():
    table = Table()
    card = table.hand(0)[0]

    def who_sees_it():
        return [view.outlook.seat for view in table.views_but() if view.turn.story_card == card]

    table.until("judge")
    assert who_sees_it() == [0]
    judge = table.cast.judge_team[-1]
    table.move(judge, ClaimJudge)
    assert who_sees_it() == [0, judge]
    table.until("guess")
    assert who_sees_it() == [0, judge]


@pytest.mark.parametrize("guessing", list(Side))
def test_the_whole_confusing_team_adds_a_card_its_captain_included(guessing):
    table = Table().until("choose")
    cast = table.cast
    table.move(cast.judge, Choose, guessing)
    confusers = cast.storyteller_team if guessing == "judge" else cast.judge_team
    assert table.waits == dict.fromkeys(confusers, "add")


@pytest.mark.parametrize(
    ("players", "laid", "from_deck"), [(4, 5, 2), (6, 5, 1), (8, 5, 0), (9, 6, 0), (12, 7, 0)]
)
def test_cards_from_the_deck_make_the_table_up_to_5(players, laid, from_deck):
    cards = Table(players).play_turn(0).view().reveal.table
    assert (len(cards), sum(card.seat is None for card in cards)) == (laid, from_deck)


def test_over_200_turns_the_storytellers_card_is_spread_evenly_over_the_places():
    places = Counter()
    for seed in range(40):
        table = Table(4, seed=seed, target=30)
        for turn in range(5):
            reveal = table.play_turn(turn % 4).view().reveal
            places[[laid.card for laid in reveal.table].index(reveal.story_card)] += 1
    chi_square = sum((places[place] - 40) ** 2 / 40 for place in range(5))
    assert chi_square < 18.5  # an even spread exceeds this once in a thousand


def test_the_two_captains_keep_silent_while_the_guess_is_on_and_only_then():
    table = Table().play_turn(5)
    for stage in ("volunteer", "tell", "judge", "choose", "add", "guess", "ballot"):
        table.until(stage)
        silent = [view.outlook.seat for view in table.views_but() if view.chat.silence]
        assert silent == ([0, table.cast.judge] if stage == "guess" else [])


def test_votes_are_open_and_can_be_changed_without_restarting_the_clock():
    table = Table().until("guess")
    guesser, timers = table.guessers[0], table.timers
    for card in table.decoys[:2]:
        table.guess([guesser], card)
        assert [(vote.seat, vote.card) for vote in table.view().turn.guesses] == [(guesser, card)]
    assert table.timers == timers


@pytest.mark.parametrize(("players", "needed"), [(4, 1), (6, 2), (8, 2), (10, 3), (12, 3)])
def test_the_guess_is_made_once_more_than_half_of_the_guessers_are_on_one_card(players, needed):
    table = Table(players).until("guess")
    guessers, card = table.guessers, table.decoys[0]
    table.guess(guessers[: needed - 1], card)
    assert table.stage == "guess"
    table.guess([guessers[needed - 1]], card)
    assert table.view().reveal.chosen == card


def test_guessers_who_have_all_voted_without_agreeing_are_told_that_they_are_split():
    table = Table().until("guess")
    one, two = table.guessers
    table.guess([one], table.decoys[0])
    assert not table.view(one).turn.split
    table.guess([two], table.decoys[1])
    assert table.view(one).turn.split
    assert table.waits == {one: "split", two: "split"}


def test_the_result_shows_who_added_which_card_and_stays_on_view_into_the_next_turn():
    table = Table().until("guess")
    owners = {table.card_of(seat): seat for seat in table.confusers} | {table.story_card: 0}
    card = table.story_card
    reveal = table.play_turn(0).until("guess", teller=1).view().reveal
    assert reveal.story_card == card
    assert {laid.card: laid.seat for laid in reveal.table if laid.seat is not None} == owners


def test_a_ballot_shows_only_its_totals_once_it_closes_and_never_who_has_voted():
    table = Table().play_turn(5).until("ballot")
    others = table.views_but(1)
    table.move(1, Vote, NEW)
    assert table.views_but(1) == others
    assert table.view().outlook.awaited == ()
    assert table.view().reveal.tally is None
    table.vote(NEW, NEW, REIGNING)
    tally = table.view().reveal.tally
    assert (tally.new, tally.reigning) == (3, 1)


def test_played_cards_are_discarded_and_every_hand_is_filled_to_5():
    table = Table().play_turn(0)
    assert set(table.state.discards) == {laid.card for laid in table.view().reveal.table}
    assert [len(table.hand(seat)) for seat in table.seats] == [5] * 6


@pytest.mark.parametrize(("cards", "deck", "discards"), [(34, 4, 10), (33, 13, 0)])
def test_discards_are_shuffled_in_only_if_fewer_than_4_cards_would_be_left(cards, deck, discards):
    state = Table(4, cards=cards).play_turn(0).play_turn(1).state
    assert (len(state.deck), len(state.discards)) == (deck, discards)


def test_a_live_storyteller_can_take_more_time_again_and_again():
    table = Table().until("tell")
    clocks = {table.view().timer}
    for _ in range(10):
        table.move(0, MoreTime)
        clocks.add(table.view().timer)
    assert len(clocks) == 11
    table.move(0, Tell, None)
    assert table.stage == "judge"


def test_there_is_no_more_time_in_correspondence():
    assert "more_time" not in Table(pace=CORRESPONDENCE).until("tell").offers(0)


def test_an_added_card_is_face_down():
    table = Table().until("add")
    card = table.hand(0)[2]
    table.move(0, Add, card)
    assert [view.outlook.seat for view in table.views_but() if view.turn.my_added] == [0]
    assert table.view().turn.table == ()
    assert card not in table.hand(0)
