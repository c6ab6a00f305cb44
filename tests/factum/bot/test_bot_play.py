import json
from collections import Counter

import pytest

from factum.bot import BOT, files, telling
from factum.rules import RULES
from factum.rules.moves import Choose, Claim, ClaimJudge, Guess
from factum.rules.state import Choice, Side, Stage
from lobby.engine.bots import Haste
from lobby.engine.events import Away
from lobby.engine.values import Pace
from tests.support.bots import BotTable, slow, starter_deck, wordless_deck

STARTER, WORDLESS = starter_deck("factum"), wordless_deck("factum")
DECKS = pytest.mark.parametrize("deck", [STARTER, WORDLESS], ids=["starter", "wordless"])
SEEDS = range(12)


def table_of(players, people=(), deck=STARTER, **more):
    return BotTable(RULES, BOT, deck, players, people, **more)


def at(stage):
    return lambda state: state.stage is stage


def guessing_table(players, people, seed=0, story="A story."):
    """At the guess, with so many people among the guessers and bots in all other seats."""
    table = table_of(players, seed=seed)
    table.play(0, Claim("1", table.state.hands[0][0]), story)
    table.run(until=at(Stage.GUESS))
    seats = table.state.turn.guessers[:people]
    table.bots -= set(seats)
    for seat in seats:
        del table.views[seat]
    return table, seats, [laid.card for laid in table.state.turn.table]


@DECKS
@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize("players", [*range(4, 8), *slow(range(8, 13))])
def test_games_end_by_legal_moves_with_no_deadline_passing(players, pace, deck):
    for people in (0, 1, 3):
        table = table_of(players, range(people), deck, pace=pace, seed=players, target=8).run()
        assert table.state.winners
        assert not table.moves("prepare") + table.moves("more_time")
        assert all(made.view.stage is Stage.ADD for made in table.moves("add"))
        assert all(len(json.dumps(memory)) < 1000 for memory in table.memories.values())


@pytest.mark.parametrize("players", [4, 7, 12])
def test_everyone_tells_once_comes_to_an_end(players):
    table = table_of(players, [1], ending="everyone").run()
    assert sorted(turn.storyteller for turn in table.state.history) == list(range(players))


def test_bots_have_nothing_to_do_when_the_table_sleeps_or_the_game_is_over():
    table = table_of(4, [0])
    assert table.hastes()
    table.happen(Away(0))
    assert not table.hastes()
    assert not table_of(4, target=5).run().hastes()


@DECKS
@pytest.mark.slow
def test_no_story_is_told_twice_in_a_long_game(deck):
    small_deck = dict(list(deck.items())[:30])  # so that cards come round again
    for seed in range(4):
        table = table_of(4, [0], small_deck, seed=seed, target=30).run()
        stories = [made.text for made in table.moves("claim")]
        assert len(stories) > 12
        assert len(set(stories)) == len(stories)


def test_a_bot_tells_a_story_written_for_its_card():
    claims = table_of(5).run().moves("claim")
    assert claims
    assert all(made.text in telling.own_stories(STARTER[made.move.card]) for made in claims)


def test_a_bot_finishes_a_bare_claim_made_for_its_seat():
    table = table_of(4)
    card = table.state.hands[2][0]
    table.play(2, Claim("1", card))
    table.step()
    assert table.texts[table.state.turn.story] in telling.own_stories(STARTER[card])


def test_bots_are_patient_exactly_while_a_person_could_be_the_captain():
    seen = set()
    for seed in range(4):
        table = table_of(5, [0], seed=seed).run()
        for made in table.moves("claim"):
            could = not made.view.reveal or made.view.reveal.cast.storyteller != 0
            seen.add(("claim", could, made.haste))
        for made in table.moves("judge"):
            seen.add(("judge", 0 in made.view.turn.cast.judge_team, made.haste))
    right = [(True, Haste.PATIENT), (False, Haste.USUAL)]
    assert seen == {(kind, *pair) for kind in ("claim", "judge") for pair in right}


def test_bots_do_not_wait_for_a_person_who_is_away():
    table = table_of(5, [0])
    table.happen(Away(0))
    assert set(table.hastes().values()) == {Haste.USUAL}


def test_a_bot_that_is_called_on_does_not_wait():
    table = table_of(4, [0])
    while table.state.call.seat not in table.bots:
        table.become(RULES.expire(table.state, RULES.timers(table.state)[0].key, table.rng))
    hastes = table.hastes()
    assert hastes.pop(table.state.call.seat) is Haste.USUAL
    assert set(hastes.values()) == {Haste.PATIENT}


@pytest.mark.slow
def test_bots_share_the_telling():
    for seed in SEEDS:
        told = Counter(t.storyteller for t in table_of(6, seed=seed).run().state.history)
        counts = [told[seat] for seat in range(6)]
        assert max(counts) - min(counts) <= 2


def test_bots_wait_for_a_person_and_then_follow_them():
    for place in range(5):
        table, (person,), cards = guessing_table(12, people=1)
        assert not table.hastes()
        table.play(person, Guess("1", cards[place]))
        table.let_bots_move(until=lambda state: state.history)
        assert table.state.history[0].chosen == cards[place]


@pytest.mark.parametrize("players", [8, 10, 12])
def test_bots_leave_split_people_to_settle_it_and_are_not_waited_for(players):
    table, (ann, bob), cards = guessing_table(players, people=2)
    table.play(ann, Guess("1", cards[0]))
    assert not table.hastes()
    table.play(bob, Guess("1", cards[1]))
    table.let_bots_move()
    assert RULES.view(table.state, ann).turn.split
    votes = Counter(pick.card for pick in table.state.turn.guesses)
    assert votes[cards[0]] == votes[cards[1]] == max(votes.values())
    table.play(ann, Guess("1", cards[1]))
    table.let_bots_move(until=lambda state: state.history)
    assert table.state.history[0].chosen == cards[1]


def test_bots_follow_a_person_who_changes_their_mind():
    table, (person,), cards = guessing_table(12, people=1)
    table.play(person, Guess("1", cards[0]))
    follower = min(table.hastes())
    table.move_bot(follower)
    assert follower not in table.hastes()
    table.play(person, Guess("1", cards[1]))
    assert follower in table.hastes()
    assert table.plan(follower).move == Guess("1", cards[1])


def test_split_bots_come_to_agree():
    table, _, cards = guessing_table(12, people=0)
    for seat, card in zip(table.state.turn.guessers, cards, strict=False):
        table.play(seat, Guess("1", card))
    assert table.views[0].turn.split
    table.let_bots_move(until=lambda state: state.history)
    assert table.state.history[0].chosen in cards


def test_a_story_told_aloud_is_guessed_at_random():
    table, _, cards = guessing_table(4, people=0, story="")
    (seat,) = table.hastes()
    guesses = Counter(table.plan(seat).move.card for _ in range(500))
    assert all(70 < guesses[card] < 130 for card in cards)


def judged(story_of, seed, away=False):
    table = table_of(6, seed=seed)
    card = table.state.hands[0][0]
    table.play(0, Claim("1", card), story_of(table, STARTER[card]))
    judge, *others = table.state.turn.judge_team
    table.play(judge, ClaimJudge("1"))
    for seat in others if away else ():
        table.happen(Away(seat))
    return table.plan(judge).move


def plainly(table, card):
    return f"{card.name}. {card.description}"


def test_a_judge_takes_an_easy_card_and_leaves_one_that_they_can_better():
    def about_the_judges_hand(table, card):
        return " ".join(STARTER[hand[0]].description for hand in table.state.hands[1:])

    assert {judged(plainly, seed) for seed in SEEDS} == {Choose("1", Side.JUDGE)}
    assert {judged(about_the_judges_hand, s) for s in SEEDS} == {Choose("1", Side.STORYTELLER)}


def test_a_judge_gives_the_guess_to_a_team_that_has_someone_to_make_it():
    assert judged(plainly, 0, away=True) == Choose("1", Side.STORYTELLER)


@pytest.mark.slow
def test_ballots_favour_a_persons_story_but_not_always():
    for_person = {Choice.NEW: [], Choice.REIGNING: []}
    for seed in SEEDS:
        for made in table_of(6, [0, 1], seed=seed).run().moves("vote"):
            new, reigning = made.view.turn.cast.storyteller < 2, made.view.title.teller < 2
            if new != reigning:
                persons = Choice.NEW if new else Choice.REIGNING
                for_person[persons].append(made.move.choice is persons)
    assert all(0.6 < sum(votes) / len(votes) < 0.9 for votes in for_person.values())


@pytest.mark.parametrize("seed", range(8))
def test_the_bots_first_story_is_a_light_one_even_from_a_hand_of_heavy_cards(seed):
    bank = files.table("stories")
    heavy = [card for card in files.starter_cards() if card.slug in bank["heavy"]]
    assert len(heavy) == len(bank["heavy"])
    deck = dict(enumerate(heavy * 2, 1))
    table = BotTable(RULES, BOT, deck, 4, seed=seed).run(lambda state: state.current)
    assert table.texts[1] not in [story for slug in bank["heavy"] for story in bank["cards"][slug]]
