"""What keeps it a memory game."""

import pytest

from storiez.rules import RULES
from storiez.rules.moves import Cover
from tests.lobby.engine.driver import CORRESPONDENCE, both_paces

from .table import Table


def texts(view):
    return {text for text in view.texts if text}


def test_a_player_is_sent_only_the_theme_the_top_subject_the_latest_passage_and_the_count():
    table = Table().tell(3)
    for view in table.views_but():
        assert (view.top, view.count, view.catch_up) == (table.pile[2], 3, None)
        assert texts(view) == {100, 103}
    assert RULES.chapters(table.state) == []


def test_the_latest_passage_stays_while_the_next_is_written_and_if_that_is_missed():
    table = Table().tell(2).turn_card()
    assert (table.view().top, texts(table.view())) == (table.pile[2], {100, 102})
    table.deadline()
    assert texts(table.view()) == {100, 102}


@both_paces
def test_once_the_story_has_ended_only_the_theme_and_the_number(pace):
    table = Table(4, pace).recall(3)
    for seat in table.seats:
        table.catch_up(seat)
    for view in table.views_but():
        assert (view.top, view.count, texts(view)) == (None, 3, {100})


@both_paces
def test_the_rounds_chat_is_hidden_from_the_end_of_the_story_until_step_5(pace):
    table = Table(4, pace).tell(1)
    chat = table.view(0).chat
    assert (chat.silence, chat.hidden_topic) == (None, None)
    assert {view.chat.hidden_topic for view in table.end().views_but()} == {chat.topic}
    table.deadline()
    if table.stage == "recall":
        assert {view.chat.hidden_topic for view in table.views_but()} == {chat.topic}
        table.deadline()
    assert {(v.chat.hidden_topic, v.chat.silence) for v in table.views_but()} == {(None, None)}


@pytest.mark.parametrize(
    ("setup", "silent"),
    [({}, [1]), ({"taking_turns": True}, [0, 1, 2, 3]), ({"pace": CORRESPONDENCE}, [0, 1, 2, 3])],
)
def test_in_a_recall_only_a_live_group_may_chat_and_never_the_challenger(setup, silent):
    table = Table(**setup).recall(1)
    assert [seat for seat in table.seats if table.view(seat).chat.silence] == silent


def test_in_correspondence_a_player_catches_up_one_card_at_a_time_before_they_can_act():
    table = Table(4, CORRESPONDENCE).tell(3)
    for place in (0, 1):
        view = table.view(3)
        assert (view.catch_up.passage.card, view.top) == (table.pile[place], None)
        assert (texts(view), set(view.offers)) == ({100, 101 + place}, {"cover"})
        table.move(3, Cover)
    view = table.view(3)
    assert (view.catch_up, view.top, set(view.offers)) == (None, table.pile[2], {"turn", "end"})


def test_a_card_that_has_been_covered_is_never_shown_again():
    table = Table(4, CORRESPONDENCE).tell(5)
    table.move(2, Cover)
    assert table.tell(1).catch_up(2) == table.pile[4:5]


def test_recallers_catch_up_on_every_card_that_they_have_not_seen_and_the_challenger_on_none():
    table = Table(4, CORRESPONDENCE).recall(3)
    pile = table.pile
    assert set(table.offers(0)) == {"cover"}
    assert [table.catch_up(seat) for seat in table.seats] == [pile[1:], pile[2:], [], []]
    assert set(table.offers(0)) == {"start"}
