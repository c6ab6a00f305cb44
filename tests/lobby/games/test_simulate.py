"""These tests have no database, so one that reached for it would fail."""

import json
import os
import subprocess
import sys
from functools import cache
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.lobby.engine.driver import both_paces
from tests.support.bots import slow

MANAGE = Path(__file__).parents[3] / "manage.py"
both_games = pytest.mark.parametrize("game", ["factum", "storiez"])


def output(arguments):
    call_command("simulate", *arguments.split(), stdout=(out := StringIO()))
    return out.getvalue()


@cache
def records(game, players, pace="live", games=3, more=""):
    lines = output(f"{game} --players {players} --games {games} --seed 1 --pace {pace} {more}")
    return [json.loads(line) for line in lines.splitlines()]


def highest(scores):
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def check_factum_table(turn):
    ours, theirs = turn["storyteller_team"], turn["judge_team"]
    assert turn["storyteller"] in ours
    assert turn["judge"] in theirs
    assert len(ours) - len(theirs) in (0, 1)
    guessers, confusers = (theirs, ours) if turn["guessing"] == "judge" else (ours, theirs)
    owners = {laid["card"]: laid["seat"] for laid in turn["table"]}
    assert owners.pop(turn["story_card"]) == turn["storyteller"]
    added = [seat for seat in owners.values() if seat is not None]
    assert set(added) <= set(confusers)
    assert len(owners) + 1 == len(turn["table"]) == max(5, len(set(added)) + 1)
    voters = {guess["seat"] for guess in turn["guesses"]}
    assert voters <= set(guessers) - {turn["storyteller"], turn["judge"]}
    votes = [guess["card"] for guess in turn["guesses"]]
    assert votes.count(turn["chosen"]) == max(map(votes.count, votes), default=0)
    return guessers, confusers, owners


def rescore_factum(record):
    """By the rules as they are written. Yields the scores after each turn."""
    scores, holder, paid, last = [0] * record["players"], None, False, None
    for turn in record["turns"]:
        teller = turn["storyteller"]
        teams = sorted([turn["storyteller_team"], turn["judge_team"]])
        assert last is None or (teller != last[0] and teams != last[1])
        last = teller, teams

        guessers, confusers, owners = check_factum_table(turn)
        for seat in guessers if turn["chosen"] == turn["story_card"] else confusers:
            scores[seat] += 2 if seat in (teller, turn["judge"]) else 1
        if owners.get(turn["chosen"]) is not None:
            scores[owners[turn["chosen"]]] += 1

        if holder is None:
            assert turn["ballot"] is None
            holder = teller
        elif turn["ballot"]["new"] != turn["ballot"]["reigning"]:
            scores[holder] -= 3 * paid
            holder = teller if turn["ballot"]["new"] > turn["ballot"]["reigning"] else holder
            scores[holder] += 3
            paid = True
        yield list(scores)


def rescore_storiez(record):
    """By the rules as they are written. Yields the scores after each round."""
    scores, out_of_play = [0] * record["players"], set()
    for round in record["rounds"]:
        pile, named = [passage["card"] for passage in round["passages"]], round["named"]
        assert len(set(pile) - out_of_play) == len(pile) > 0
        assert round["first"] == round["passages"][0]["seat"]
        assert round["recalled"] == (named == pile)
        assert named[:-1] == pile[: max(0, len(named) - 1)]

        seats = [reward["seat"] for reward in round["rewards"]]
        if round["recalled"]:
            assert len(set(seats) - {round["challenger"]}) == len(seats) > 0
        else:
            assert seats == [round["challenger"]] * 2
        cards = {reward["card"] for reward in round["rewards"]}
        assert len(cards - out_of_play) == len(seats)
        assert len(cards & set(pile)) == min(len(pile), len(seats))
        out_of_play |= cards
        scores = [score + seats.count(seat) for seat, score in enumerate(scores)]
        yield scores


@both_paces
@pytest.mark.parametrize("more", ["", "--miss 0.3"])
@pytest.mark.parametrize("players", [*range(4, 8), *slow(range(8, 13))])
def test_factum_records_agree_with_a_scoring_from_the_rules(players, pace, more):
    for record in records("factum", players, pace, 2, more):
        assert (record["format"], record["game"]) == (1, "factum")
        assert (record["players"], record["target"]) == (players, 15)
        *earlier, final = scores = list(rescore_factum(record))
        assert [turn["scores"] for turn in record["turns"]] == scores
        assert max(map(max, earlier)) < 15 <= max(final)
        assert record["winners"] == highest(final)


@both_paces
@pytest.mark.parametrize("more", ["", "--miss 0.3"])
@pytest.mark.parametrize("players", [*range(2, 6), *slow(range(6, 9))])
def test_storiez_records_agree_with_a_scoring_from_the_rules(players, pace, more):
    for record in records("storiez", players, pace, 3, more):
        assert (record["format"], record["game"], record["players"]) == (1, "storiez", players)
        *earlier, final = rescore_storiez(record)
        assert max(map(max, earlier)) < 5 <= max(final)
        assert record["winners"] == [seat for seat, score in enumerate(final) if score >= 5]


@both_paces
@pytest.mark.parametrize("players", [*range(4, 8), *slow(range(8, 13))])
def test_without_miss_every_ballot_is_full_and_the_guessers_agree(players, pace):
    for record in records("factum", players, pace, 2, ""):
        holder = record["turns"][0]["storyteller"]
        for turn in record["turns"][1:]:
            new, reigning = turn["ballot"]["new"], turn["ballot"]["reigning"]
            assert new + reigning == players - len({holder, turn["storyteller"]})
            holder = turn["storyteller"] if new > reigning else holder
            votes = [guess["card"] for guess in turn["guesses"]]
            assert 2 * votes.count(turn["chosen"]) > len(turn[f"{turn['guessing']}_team"]) - 1


@both_paces
@pytest.mark.parametrize("players", [*range(2, 6), *slow(range(6, 9))])
def test_without_miss_storiez_goes_in_seat_order_and_both_sides_win_rounds(players, pace):
    outcomes = set()
    for record in records("storiez", players, pace, 3, ""):
        seat = 0
        for round in record["rounds"]:
            order = [passage["seat"] for passage in round["passages"]] + [round["challenger"]]
            assert order == [(seat + turn) % players for turn in range(len(order))]
            assert len(round["rewards"]) == (players - 1 if round["recalled"] else 2)
            seat = round["challenger"]
            outcomes.add(round["recalled"])
    assert outcomes == {True, False}


def test_with_the_ending_everyone_each_tells_once_and_the_highest_wins():
    for record in records("factum", 7, more="--ending everyone"):
        assert sorted(turn["storyteller"] for turn in record["turns"]) == list(range(7))
        assert record["winners"] == highest(list(rescore_factum(record))[-1])


@both_paces
@pytest.mark.parametrize(("game", "players"), [("factum", 4), ("storiez", 2)])
@pytest.mark.slow
def test_with_3_deadlines_in_10_missed_9_games_in_10_have_a_winner(game, players, pace):
    games = records(game, players, pace, 20, "--miss 0.3")
    assert len(games) == 20
    assert sum(bool(record["winners"]) for record in games) >= 18


@both_games
def test_when_every_deadline_is_missed_the_game_ends_with_no_winner(game):
    assert [record["winners"] for record in records(game, 5, more="--miss 1")] == [[]] * 3


@both_games
def test_each_game_and_each_seed_is_different(game):
    lines = [output(f"{game} --players 4 --games 2 --seed {seed}") for seed in (1, 2)]
    assert len(set("".join(lines).splitlines())) == 4


@both_games
@pytest.mark.slow
def test_another_process_prints_the_same_for_the_same_seed_and_makes_no_database(game, tmp_path):
    arguments = f"{game} --players 5 --games 2 --seed 7 --miss 0.2"
    printed = subprocess.run(
        [sys.executable, MANAGE, "simulate", *arguments.split()],
        env={"PATH": os.environ["PATH"], "STORYTABLE_DATA": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert printed.stdout == output(arguments)
    assert not list(tmp_path.rglob("*.sqlite*"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess --players 4", "invalid choice: 'chess'"),
        ("factum", "required: --players"),
        ("factum --players 3", "4 to 12 players"),
        ("factum --players 13", "4 to 12 players"),
        ("storiez --players 1", "2 to 8 players"),
        ("storiez --players 9", "2 to 8 players"),
        ("factum --players four", "invalid int"),
        ("factum --players 4 --games -1", "cannot be negative"),
        ("factum --players 4 --pace slow", "invalid choice: 'slow'"),
        ("factum --players 4 --miss 1.1", "from 0 to 1"),
        ("factum --players 4 --miss -0.1", "from 0 to 1"),
        ("factum --players 4 --miss nan", "from 0 to 1"),
        ("storiez --players 4 --ending everyone", "cannot be played with"),
    ],
)
def test_a_bad_argument_gets_a_clear_error(arguments, message):
    with pytest.raises(CommandError, match=message):
        output(arguments)
