import json
from collections import Counter
from random import Random

import pytest

from lobby.engine.bots import Haste
from lobby.engine.events import Away, Back
from lobby.engine.values import Pace
from storiez.benchmarks.bots import recall_rate
from storiez.bot import BOT, memory, writing
from storiez.rules import RULES
from storiez.rules.moves import EndStory, Name, StartTimer, TurnCard, Write
from storiez.rules.state import SUBJECT, Stage
from tests.support.bots import BotTable, Card, slow, starter_deck, wordless_deck

STARTER, WORDLESS = starter_deck("storiez"), wordless_deck("storiez")
DECKS = pytest.mark.parametrize("deck", [STARTER, WORDLESS], ids=["starter", "wordless"])


def table_of(players, people=(), deck=STARTER, **more):
    return BotTable(RULES, BOT, deck, players, people, **more)


def tell(table, length):
    """Seats from 0 tell a story of this length, and the next one ends it."""
    for _ in range(length):
        round = table.state.round
        table.play(round.active, TurnCard(round.turn_step))
        table.play(round.active, Write(round.turn_step), "And then.")
    table.play(table.state.round.active, EndStory(table.state.round.turn_step))


def recalling(people, players=7):
    table = table_of(players, people, themes=False)
    tell(table, 3)
    table.play(3, StartTimer(table.state.round.turn_step))
    return table


def propose(table, seat, card):
    table.play(seat, Name(RULES.view(table.state, seat).offers["name"], card))


def a_card_is_turned(state):
    return state.history or state.round.named


@DECKS
@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize("players", [*range(2, 6), *slow(range(6, 9))])
def test_games_end_by_legal_moves_with_no_deadline_passing(players, pace, deck):
    for people, taking_turns in [(0, False), (1, False), (1, True), (min(3, players - 1), False)]:
        table = table_of(
            players, range(people), deck, pace=pace, seed=players, taking_turns=taking_turns
        ).run()
        assert table.state.winners
        assert not table.hastes()
        assert not table.moves("more_time")
        assert all(made.text for made in table.moves("write") + table.moves("announce"))
        assert all(len(json.dumps(kept)) < 300 for kept in table.memories.values())
        if not people or taking_turns or pace is Pace.CORRESPONDENCE:
            assert {made.haste for made in table.moves("name")} <= {Haste.QUICK}


def test_every_starter_card_has_lines_of_its_own_and_each_passage_names_its_subject():
    for card in STARTER.values():
        lines = writing.written_for(f"{card.kind}s", card)
        assert len(set(lines)) >= 3, card.name
        if card.kind == SUBJECT:
            assert all(card.name.casefold() in line.casefold() for line in lines), card.name


@DECKS
def test_bots_bring_in_the_top_card_and_repeat_nothing_in_a_story(deck):
    table = table_of(4, deck=deck).run()
    for round in table.state.history:
        names = [deck[card].name.casefold() for card in round.cards]
        texts = [table.texts[passage.text].casefold() for passage in round.pile]
        assert all(name in text for name, text in zip(names, texts, strict=True))
        assert len(set(map(str.replace, texts, names, "_" * len(names)))) == len(texts)


def test_an_uploaded_name_is_used_as_it_stands():
    card = Card("{0} %s <b>")
    assert card.name in writing.passage(card, 2, "story", Random(0))
    assert card.name in writing.announcement(card, Random(0))


@pytest.mark.slow
def test_bots_end_stories_at_varied_and_sensible_lengths():
    rounds = [r for seed in range(10) for r in table_of(3, seed=seed).run().state.history]
    lengths = {len(round.pile) for round in rounds}
    assert {4, 5, 6, 7} <= lengths <= set(range(4, 11))


@pytest.mark.parametrize("pace", Pace)
def test_bots_do_not_end_a_story_before_each_person_has_had_a_go(pace):
    for seed in range(10):
        table = table_of(8, [7], pace=pace, seed=seed).let_bots_move()
        assert (table.state.round.active, table.state.round.stage) == (7, Stage.TURN)


def test_a_person_who_comes_back_still_gets_a_go():
    for seed in range(10):
        table = table_of(8, [1], seed=seed)
        table.happen(Away(1))
        table.let_bots_move(until=lambda state: len(state.round.pile) == 3)
        table.happen(Back(1))
        table.let_bots_move()
        assert (table.state.round.active, table.state.round.stage) == (1, Stage.TURN)


def test_a_bot_ends_the_story_when_no_subject_is_left():
    table = table_of(2, themes=False)
    table.become(table.state.but(subjects=table.state.subjects[:2]))
    table.run(until=lambda state: state.round.stage is Stage.READY)
    assert len(table.state.round.pile) == 2


@pytest.mark.parametrize("pace", Pace)
def test_a_bot_that_forgets_nothing_recalls_every_story(pace, monkeypatch):
    monkeypatch.setattr(memory, "LAPSE_PER_CARD", 0)
    table = table_of(3, pace=pace, taking_turns=True).run()
    assert all(round.recalled for round in table.state.history)
    assert bool(table.moves("cover")) == bool(table.moves("hand_in")) == (pace is not Pace.LIVE)


def test_a_bot_knows_only_the_cards_that_it_was_shown():
    table = table_of(2, themes=False)
    tell(table, 6)
    assert BOT.remember({}, table.views[1], Random(0))["cards"] == [None] * 6


def test_a_bot_with_no_memory_still_names_a_subject():
    table = recalling(people=[])
    table.memories[0] = {}
    assert STARTER[table.plan(0).move.card].kind == SUBJECT


def test_a_bot_forgets_once_and_not_again_with_each_view():
    table = table_of(2, themes=False)
    tell(table, 20)
    kept = table.memories[1]
    assert None in kept["cards"]
    assert BOT.remember(kept, table.views[1], Random(1)) == kept


def test_the_middle_of_a_story_is_forgotten_most():
    rng = Random(0)
    faded = (memory.fade(rng.sample(range(50), 9), rng) for _ in range(1000))
    lapses = Counter(place for cards in faded for place, card in enumerate(cards) if card is None)
    assert lapses[4] > 2 * max(lapses[0], lapses[8]) > 0


@pytest.mark.slow
def test_long_stories_are_recalled_less_often():
    short, middling, long = (recall_rate(length, 1, 60, Random(0)) for length in (3, 7, 15))
    assert short > 0.8 > middling > 0.2 > long


def test_bots_follow_a_persons_proposal_at_once_even_when_it_is_wrong():
    table = recalling(people=[0])
    wrong = table.state.subjects[0]
    propose(table, 0, wrong)
    assert set(table.hastes().values()) == {Haste.QUICK}
    table.let_bots_move(until=a_card_is_turned)
    assert table.state.history[0].named == (wrong,)


def test_a_bot_drops_its_own_proposal_for_a_persons():
    table = recalling(people=[0])
    table.move_bot(1)
    assert 1 not in table.hastes()
    propose(table, 0, table.state.subjects[0])
    assert table.hastes()[1] is Haste.QUICK
    assert table.plan(1).move.card == table.state.subjects[0]


def test_bots_speak_up_patiently_when_the_people_stay_silent():
    table = recalling(people=[0]).let_bots_move(until=lambda state: state.history)
    assert table.state.history
    assert {made.haste for made in table.moves("name")} == {Haste.PATIENT}


def test_bots_recall_at_once_when_the_only_person_is_the_challenger():
    assert set(recalling(people=[3]).hastes().values()) == {Haste.QUICK}


def test_bots_take_no_side_between_people():
    table = recalling(people=[0, 1])
    first, second, _ = table.state.round.cards
    propose(table, 0, first)
    assert set(table.hastes().values()) == {Haste.PATIENT}
    propose(table, 1, second)
    assert not table.hastes()
    propose(table, 1, first)
    table.let_bots_move(until=a_card_is_turned)
    assert table.state.round.named == (first,)


def test_split_bots_come_to_agree():
    table = recalling(people=[])
    for seat, card in zip(table.state.round.recallers, table.state.subjects, strict=False):
        propose(table, seat, card)
    assert a_card_is_turned(table.let_bots_move(until=a_card_is_turned).state)
