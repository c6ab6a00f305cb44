import pytest

from factum.rules.state import Side
from lobby.engine.events import Finish, Join, LastTurn

from .table import NEW, Table


def test_after_last_turn_is_called_the_turn_is_played_out_and_the_highest_score_wins():
    table = Table().until("add")
    judge = table.cast.judge
    table.happen(LastTurn())
    assert table.winners is None
    assert table.play_turn(0).winners == (judge,)


def test_a_void_turn_is_not_the_last_turn():
    table = Table().until("tell")
    table.happen(LastTurn())
    table.deadline()
    assert table.winners is None
    assert table.play_turn(1).winners


@pytest.mark.parametrize("stage", ["volunteer", "tell", "guess", "ballot"])
def test_finish_ends_the_game_at_once_its_turn_is_void_and_equals_share(stage):
    table = Table().play_turn(5)
    table.set_scores(1, 4, 4, 0, 3, 3)
    table.until(stage).happen(Finish())
    assert (table.winners, table.scores) == ((1, 2), [1, 4, 4, 0, 3, 3])
    assert len(table.record()["turns"]) == 1


def test_when_everyone_tells_once_the_game_ends_when_all_have_told_whatever_the_scores():
    table = Table(4, ending="everyone", target=5)
    table.set_scores(0, 40, 0, 0)
    for teller in range(4):
        assert list(table.waits) == list(range(teller, 4))
        table.play_turn(teller)
    assert table.winners == (1,)


def test_everyone_means_all_who_are_present():
    table = Table(5, ending="everyone")
    for teller in range(4):
        table.play_turn(teller)
    assert table.winners is None
    table.away(4)
    assert table.winners


def test_a_latecomer_comes_in_at_the_next_turn_with_the_lowest_score_and_a_hand():
    table = Table(4)
    table.set_scores(3, 9, 9, 9)
    table.until("add", guessing=Side.STORYTELLER).happen(Join())
    assert (table.presence[4], table.offers(4)) == ("arriving", {})
    table.play_turn(0)
    assert (table.presence[4], table.scores[4], len(table.hand(4))) == ("present", 5, 5)


def test_a_latecomer_comes_in_at_once_if_the_turn_has_not_begun():
    table = Table(4)
    table.happen(Join())
    assert (table.waits[4], len(table.hand(4))) == ("volunteer", 5)


def test_a_latecomer_wakes_a_sleeping_table():
    table = Table(4).until("guess")
    table.away(table.confusers[1])
    table.happen(Join())
    assert list(table.waits.values()) == ["guess"]
    assert len(table.play_turn(0).hand(4)) == 5


def test_a_latecomer_gets_no_points_from_a_turn_that_turns_out_to_be_void():
    table = Table(4).play_turn(3)
    table.set_scores(0, 9, 9, 9)
    table.until("ballot", guessing=Side.STORYTELLER).away(3)
    table.happen(Join(), Finish())
    assert table.scores == [0, 9, 9, 9, 0]


def test_a_latecomer_gets_to_tell_when_everyone_tells_once():
    table = Table(4, ending="everyone").play_turn(1).play_turn(2).play_turn(3).until("add")
    table.happen(Join())
    assert table.play_turn(0).waits == {4: "volunteer"}


def test_a_latecomer_who_never_came_in_does_not_share_the_win():
    table = Table(4).until("add")
    table.happen(Join(), Finish())
    assert table.winners == (0, 1, 2, 3)


def test_the_record_holds_each_turn_as_it_was_played_and_leaves_void_ones_out():
    table = Table(5).play_turn(4)
    table.until("tell", 3).deadline()
    table.until("guess")
    cast, laid, card = table.cast, table.view().turn.table, table.story_card
    owners = {table.card_of(seat): seat for seat in table.confusers} | {card: 0}
    (guesser,), chosen = table.guessers, table.card_of(0)
    table.agree_on(chosen)
    table.vote(NEW, NEW)
    scores = table.scores
    table.happen(Finish())

    record = table.record()
    first, second = record.pop("turns")
    assert record == {
        "format": 1,
        "game": "factum",
        "players": 5,
        "target": 15,
        "ending": "target",
        "winners": [0],
    }
    assert first["ballot"] is None
    assert second == {
        "storyteller": 0,
        "judge": cast.judge,
        "story": "#102",
        "storyteller_team": list(cast.storyteller_team),
        "judge_team": list(cast.judge_team),
        "guessing": "judge",
        "story_card": card,
        "table": [{"card": card, "seat": owners.get(card)} for card in laid],
        "guesses": [{"seat": guesser, "card": chosen}],
        "chosen": chosen,
        "ballot": {"new": 2, "reigning": 0},
        "scores": scores,
    }


def test_in_the_record_a_latecomer_has_no_points_until_they_have_come_in():
    table = Table(4)
    table.set_scores(3, 3, 3, 3)
    table.play_turn(0).until("add", 1).happen(Join())
    table.play_turn(1).play_turn(2)
    first, second, third = (turn["scores"][4] for turn in table.record()["turns"])
    assert first == second == 0
    assert third >= 3
