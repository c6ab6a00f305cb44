import pytest

from storiez.rules.moves import HandIn, Unlist
from tests.lobby.engine.driver import CORRESPONDENCE

from .table import Table


@pytest.mark.parametrize(("players", "needed"), [(2, 1), (3, 2), (4, 2), (5, 3), (8, 4)])
def test_live_a_card_is_turned_once_more_than_half_of_the_recallers_are_on_it(players, needed):
    table = Table(players).recall(2)
    recallers, card = list(table.waits), table.pile[0]
    table.name(recallers[: needed - 1], card)
    assert table.view().turned == ()
    table.name([recallers[needed - 1]], card)
    assert (table.view().turned, table.view().proposals) == ((card,), ())


def test_live_a_wrong_proposal_is_open_can_be_changed_and_is_no_mistake_on_its_own():
    table = Table().recall(2)
    table.name([0], table.wrong)
    assert [(p.seat, p.card) for p in table.view(1).proposals] == [(0, table.wrong)]
    table.name([1, 0], table.pile[0])
    assert table.view().turned == (table.pile[0],)


def test_live_taking_turns_each_names_one_card_in_seat_order_after_the_challenger():
    table = Table(taking_turns=True).recall(5)
    for card, seat in zip(table.pile, (2, 3, 0, 2, 3), strict=True):
        assert [other for other in table.seats if table.offers(other)] == [seat]
        table.name([seat], card)
    assert table.scores == [1, 0, 1, 1]


def test_in_correspondence_each_starts_their_own_timer_and_nothing_resets_it():
    table = Table(4, CORRESPONDENCE, seconds=45).recall(3)
    assert table.waits == dict.fromkeys((0, 1, 2), "list")
    assert [timer.seconds for timer in table.timers] == [None]
    table.start_list(0)
    table.start_list(1)
    timers = table.timers
    assert [timer.seconds for timer in timers] == [None, 45, 45]
    assert [table.view(seat).timer for seat in (2, 0, 1)] == [timer.key for timer in timers]
    table.name([0], table.wrong)
    table.move(0, Unlist)
    assert table.timers == timers


def test_a_list_is_private_and_gets_no_feedback():
    right, wrong = (Table(4, CORRESPONDENCE).recall(3) for _ in range(2))
    right.start_list(0, right.pile[0])
    wrong.start_list(0, wrong.wrong)
    assert right.views_but(0) == wrong.views_but(0)
    assert right.view(0).but(my_list=None) == wrong.view(0).but(my_list=None)


def outcome(*lists, **options):
    """The pile is abc, x and y are other cards, and - is a blank. None makes no list."""
    table = Table(len(lists) + 1, CORRESPONDENCE, **options).recall(3)
    cards = dict(zip("abcxy-", (*table.pile, *table.state.subjects[:2], None), strict=True))
    for seat, letters in zip(table.view().recallers, lists, strict=True):
        if letters is not None:
            table.hand_in(seat, *(cards[letter] for letter in letters))
    if None in lists:
        table.deadline()
    letter_of = {card: letter for letter, card in cards.items()}
    named = "".join(letter_of[card] for card in table.last_round["named"])
    assert table.last_round["recalled"] == (named == "abc")
    return named


def test_at_each_place_the_groups_answer_is_the_name_given_most_often():
    assert outcome("xbc", "axc", "abx") == "abc"
    assert outcome("abc", "axc", "axc") == "ax"


def test_in_a_tie_the_right_name_wins_if_it_is_among_the_tied():
    assert outcome("xxx", "yyy", "abc") == "abc"
    assert outcome("xbc", "xbc", "ybc", "ybc", "abc") in ("x", "y")


def test_a_blank_is_no_name_and_a_place_that_no_one_filled_is_a_mistake():
    assert outcome("a--", "-b", "--c") == "abc"
    assert outcome("a-c", "a", "") == "a-"


def test_taking_turns_each_place_is_taken_from_the_list_of_the_one_whose_turn_it_would_be():
    assert outcome("axx", "xbx", "xxc", taking_turns=True) == "abc"
    assert outcome("abc", "axc", "abc", taking_turns=True) == "ax"
    assert outcome("abc", "a", "abc", taking_turns=True) == "a-"


def test_taking_turns_goes_among_those_who_made_a_list():
    assert outcome("axc", None, "xbx", taking_turns=True) == "abc"


def test_at_the_deadline_the_lists_that_are_in_decide():
    assert outcome(None, "abc", None) == "abc"


@pytest.mark.parametrize("taking_turns", [False, True])
def test_with_no_lists_the_challenger_wins(taking_turns):
    assert outcome(None, None, taking_turns=taking_turns) == "-"


def test_a_list_cut_short_by_its_timer_counts_as_it_stands_and_is_no_miss():
    table = Table(3, CORRESPONDENCE).recall(2)
    one, two = table.pile
    table.start_list(0, one)
    table.deadline(0)
    assert table.offers(0) == {}
    table.hand_in(1, None, two)
    assert (table.scores, table.missed) == ([1, 1, 0], set())


def test_a_list_that_has_been_started_may_be_finished_after_the_period_ends():
    table = Table(3, CORRESPONDENCE).recall(1)
    table.start_list(0)
    table.deadline()
    assert (table.waits, table.missed, table.offers(2)) == ({0: "list"}, {2}, {})
    table.name([0], table.pile[0])
    table.move(0, HandIn)
    assert table.scores == [1, 0, 1]
