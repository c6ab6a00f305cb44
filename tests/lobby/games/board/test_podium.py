from collections import Counter

import pytest

from accounts.languages.lists import joined
from lobby.games.actions import host_clock, player
from lobby.games.board.podium import steps_of
from lobby.games.board.seats import Player
from tests.support.tables import NAMES, Party, words

pytestmark = pytest.mark.usefixtures("decks")


@pytest.mark.parametrize(
    ("scores", "winners", "steps"),
    [
        ([3, 9, 5, 4], [1], [(1, 9, (1,)), (2, 5, (2,)), (3, 4, (3,))]),
        ([9, 9, 5, 4], [0, 1], [(1, 9, (0, 1)), (3, 5, (2,))]),
        ([9, 5, 5, 4], [0], [(1, 9, (0,)), (2, 5, (1, 2))]),
        ([6, 5, 0, 0], [0, 1], [(1, 6, (0,)), (1, 5, (1,))]),  # both reached five in one round
    ],
)
def test_equals_share_a_step_and_every_winner_is_first(scores, winners, steps):
    plain = {"name": "", "is_host": False, "is_bot": False, "is_guest": False}
    players = [
        Player(seat_id=seat, number=seat, score=score, won=seat in winners, **plain)
        for seat, score in enumerate(scores)
    ]
    assert list(steps_of(players)) == steps


def test_factum_ends_with_the_best_story_and_honours_that_its_record_bears_out():
    party = Party(players=6).play_out()
    fooled, found = Counter(), Counter()
    for turn in party.get(0, "record.json").json()["turns"]:
        for guess in turn["guesses"]:
            owner = next(laid["seat"] for laid in turn["table"] if laid["card"] == guess["card"])
            if guess["card"] == turn["story_card"]:
                found[guess["seat"]] += 1
            elif owner is not None:
                fooled[owner] += 1

    def best(counts):
        most = max(counts.values())
        return joined(NAMES[seat] for seat in sorted(counts) if counts[seat] == most), most

    said = words(party.get(0))
    assert "Best bluffer {} Decoys drew {} vote".format(*best(fooled)) in said
    assert "Sharpest guesser {} Found {} real card".format(*best(found)) in said
    assert f"The best story, by {NAMES[party.state.title.teller]} Tale-" in said


def test_storiez_honours_the_longest_story_that_was_recalled():
    party = Party("storiez", 3).play_out()
    rounds = party.get(0, "record.json").json()["rounds"]
    longest = max(len(round["passages"]) for round in rounds if round["recalled"])
    assert f"Recalled a story of {longest} card" in words(party.get(0))


def test_one_who_resigned_gets_no_step_and_no_honour():
    party = Party(players=6).play_until(lambda state: len(state.history) == 3)
    leader = max(range(1, 6), key=party.state.scores.__getitem__)
    party.do(leader, player.resign)
    party.do(0, host_clock.finish)
    podium = party.board(0).regions["podium"]
    assert "place-1" in podium
    assert NAMES[leader] not in podium


def test_a_game_with_no_winner_has_no_podium():
    party = Party("storiez", 2)
    party.do(1, player.resign)
    assert "podium" not in party.board(0).regions
