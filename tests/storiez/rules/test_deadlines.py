import pytest

from storiez.rules.moves import Announce, MoreTime
from tests.lobby.engine.driver import CORRESPONDENCE, both_paces

from .table import Table


@both_paces
def test_a_turn_with_no_card_turned_passes_to_the_next_player(pace):
    table = Table(4, pace).tell(1)
    table.deadline()
    assert (table.waits, table.missed, table.view().count) == ({2: "continue"}, {1}, 1)


@both_paces
def test_the_next_player_does_whatever_is_left_of_step_1(pace):
    table = Table(4, pace)
    theme = table.view().theme_card
    table.deadline()
    assert (table.waits, table.missed, table.view().theme_card) == ({1: "announce"}, {0}, theme)
    table.move(1, Announce, 7)
    table.deadline()
    assert (table.waits, table.missed, table.view().theme) == ({2: "begin"}, {0, 1}, 7)
    assert table.recall(1).answer(right=True).last_round["first"] == 2


@both_paces
def test_a_card_whose_passage_is_missed_stays_on_the_pile_and_the_turn_passes(pace):
    table = Table(4, pace).turn_card()
    (card,) = table.pile
    table.deadline()
    assert (table.waits, table.missed, table.view().top) == ({1: "continue"}, {0}, card)
    round = table.recall(0).answer(right=True).last_round
    assert round["passages"] == [{"seat": 0, "card": card, "text": ""}]


def test_a_timer_that_the_challenger_does_not_start_starts():
    table = Table().tell(1).end()
    table.deadline()
    assert ([timer.seconds for timer in table.timers], table.missed) == ([90], {1})


def test_when_a_live_recall_runs_out_the_challenger_gets_two_and_no_one_has_missed():
    table = Table().recall(2)
    table.agree_on(table.pile[0])
    table.deadline()
    assert (table.scores, table.missed) == ([0, 0, 2, 0], set())


def test_those_who_made_no_list_have_missed():
    table = Table(4, CORRESPONDENCE).recall(1)
    table.hand_in(2, table.wrong)
    table.deadline()
    assert (table.scores, table.missed) == ([0, 2, 0, 0], {0, 3})


def test_taking_more_time_is_no_move_between_two_misses():
    table = Table(2)
    table.deadline()
    table.move_on()
    table.move(0, MoreTime)
    table.deadline()
    assert table.presence == ["away", "present"]


@pytest.mark.parametrize(
    "reach",
    [
        lambda table: table,
        lambda table: table.turn_card(),
        lambda table: table.tell(1),
        lambda table: table.tell(1).end(),
        lambda table: table.recall(1),
    ],
    ids=["theme", "passage", "turn", "ready", "recall"],
)
def test_moving_on_is_as_if_the_deadline_had_passed_though_no_one_has_missed(reach):
    moved_on, expired = reach(Table()), reach(Table())
    moved_on.move_on()
    expired.deadline()

    def but_for_the_reason(table):
        return [view.but(tale=view.tale and view.tale.but(cut=None)) for view in table.views_but()]

    assert but_for_the_reason(moved_on) == expired.views_but()
    assert moved_on.missed == set()
