import pytest

from lobby.engine.events import Finish
from storiez.rules import RULES
from storiez.rules.moves import Announce, MoreTime, StartTimer, Write
from tests.lobby.engine.driver import CORRESPONDENCE, both_paces

from .table import Table


def test_it_is_for_2_to_8_and_a_deck_needs_10_subjects():
    assert (RULES.min_players, RULES.max_players) == (2, 8)
    assert RULES.cards_needed(2) == RULES.cards_needed(8) == {"subject": 10}


def win_a_round(table):
    table.recall(1).agree_on(*table.state.round.cards)
    return sum(table.state.scores), len(table.state.subjects)


def test_rewards_stay_in_play_with_fewer_than_4_subjects_a_player_and_10_more():
    assert win_a_round(Table(3, deck=(1, 22))) == (2, 20)
    assert win_a_round(Table(3, deck=(1, 21))) == (2, 21)


def test_eight_players_finish_a_game_with_ten_subjects():
    table = Table(8, deck=(0, 10))
    while not table.state.over:
        assert win_a_round(table)[1] == 10
    assert max(table.state.scores) == 5


@both_paces
def test_the_player_whom_the_host_names_announces_the_theme_and_begins_the_story(pace):
    table = Table(4, pace, first=2)
    assert table.view().theme_card in range(1, 11)
    assert table.waits == {2: "announce"}
    table.move(2, Announce, 7)
    assert (table.view().theme, table.waits, set(table.offers(2))) == (7, {2: "begin"}, {"turn"})
    assert table.turn_card().waits == {2: "write"}


@pytest.mark.parametrize("setup", [{"deck": (0, 50)}, {"themes": False}])
def test_it_can_be_played_without_themes(setup):
    table = Table(**setup)
    assert (table.view().theme_card, table.waits) == (None, {0: "begin"})
    table.recall(2).answer(right=True)
    assert (table.last_round["theme_card"], table.last_round["theme"]) == (None, None)
    assert table.waits == {2: "begin"}


@both_paces
def test_play_passes_in_seat_order_and_a_player_may_continue_or_end(pace):
    table = Table(3, pace, first=1)
    assert [table.tell(1).active for _ in range(4)] == [2, 0, 1, 2]
    table.catch_up(2)
    assert set(table.offers(2)) == {"turn", "end"}


def test_when_no_subject_is_left_the_story_must_end():
    assert set(Table(2, deck=(1, 18)).tell(18).offers(0)) == {"end"}


@pytest.mark.parametrize(("options", "seconds"), [({}, 90), ({"seconds": 30}, 30)])
def test_the_challenger_starts_one_timer_for_all_the_others(options, seconds):
    table = Table(**options).tell(2).end()
    assert (table.view().challenger, table.waits) == (2, {2: "start"})
    table.move(2, StartTimer)
    timers = table.timers
    assert [timer.seconds for timer in timers] == [seconds]
    assert (table.waits, table.offers(2)) == (dict.fromkeys((3, 0, 1), "name"), {})
    table.agree_on(table.pile[0])
    assert table.timers == timers


@both_paces
def test_a_full_recall_gives_each_recaller_one_subject_from_the_story(pace):
    table = Table(4, pace).recall(5)
    pile = table.pile
    assert table.answer(right=True).scores == [1, 0, 1, 1]
    assert {reward["card"] for reward in table.last_round["rewards"]} < set(pile)


@both_paces
def test_one_mistake_gives_the_challenger_two(pace):
    table = Table(4, pace).recall(5)
    pile = table.pile
    assert table.answer(right=False).scores == [0, 2, 0, 0]
    assert {reward["card"] for reward in table.last_round["rewards"]} < set(pile)


def test_the_right_cards_in_the_wrong_order_are_a_mistake():
    table = Table().recall(3)
    first, _, third = table.pile
    table.agree_on(first, third)
    assert (table.scores, table.last_round["named"]) == ([0, 0, 0, 2], [first, third])


@pytest.mark.parametrize(("right", "rewards"), [(True, 7), (False, 2)])
def test_if_the_story_has_too_few_cards_the_rest_come_from_the_draw_pile(right, rewards):
    table = Table(8).recall(1)
    (card,) = table.pile
    given = {reward["card"] for reward in table.answer(right).last_round["rewards"]}
    assert card in given
    assert (len(given), len(table.state.subjects)) == (rewards, 50 - rewards)


@both_paces
def test_then_the_whole_story_is_shown_and_the_challenger_begins_with_a_new_theme(pace):
    table = Table(4, pace).recall(3)
    pile, theme = table.pile, table.view().theme_card
    view = table.answer(right=True).view()
    assert [(p.card, p.text) for p in view.tale.passages] == list(
        zip(pile, (101, 102, 103), strict=True)
    )
    assert table.waits == {3: "announce"}
    assert view.theme_card != theme


def test_all_subjects_but_the_rewards_are_shuffled_together():
    table = Table().recall(10)
    unturned = list(table.state.subjects)
    subjects = table.answer(right=False).state.subjects
    assert len(subjects) == 48
    assert [card for card in subjects if card in unturned] != unturned


@pytest.mark.parametrize("seed", range(5))
def test_themes_are_reshuffled_when_all_have_been_used(seed):
    table, themes = Table(8, deck=(3, 50), seed=seed), []
    for _ in range(9):
        themes.append(table.view().theme_card)
        table.recall(1).answer(right=False)
    assert [sorted(themes[start : start + 3]) for start in (0, 3, 6)] == [[1, 2, 3]] * 3
    assert themes[2] != themes[3]
    assert themes[5] != themes[6]


@pytest.mark.parametrize(
    ("rewards", "right", "winners"),
    [
        ((3, 4, 3, 3), True, None),
        ((4, 4, 4, 3), True, (0, 2)),
        ((4, 2, 4, 4), False, None),
        ((4, 3, 4, 4), False, (1,)),
        ((4, 4, 4, 4), False, (1,)),
    ],
)
def test_the_first_to_5_rewards_wins_and_all_who_get_there_win_together(rewards, right, winners):
    table = Table()
    table.give_rewards(*rewards)
    assert table.recall(1).answer(right).winners == winners


def test_at_a_live_table_a_teller_can_take_more_time_again_and_again():
    table = Table().turn_card()
    clocks = {table.view().timer}
    for _ in range(10):
        table.move(0, MoreTime)
        clocks.add(table.view().timer)
    assert len(clocks) == 11
    assert set(Table(pace=CORRESPONDENCE).turn_card().offers(0)) == {"write"}


def test_the_record_holds_each_round_as_it_was_played():
    table = Table(3).recall(2)
    (one, two), theme, wrong = table.pile, table.view().theme_card, table.wrong
    table.agree_on(one, wrong)
    table.tell(1).happen(Finish())

    record = table.record()
    (round,) = record.pop("rounds")
    assert record == {"format": 1, "game": "storiez", "players": 3, "winners": [2]}
    rewards = round.pop("rewards")
    assert {(reward["seat"], reward["card"]) for reward in rewards} == {(2, one), (2, two)}
    assert round == {
        "first": 0,
        "theme_card": theme,
        "theme": "#100",
        "passages": [
            {"seat": 0, "card": one, "text": "#101"},
            {"seat": 1, "card": two, "text": "#102"},
        ],
        "challenger": 2,
        "named": [one, wrong],
        "recalled": False,
    }


def test_in_the_record_what_was_told_with_no_text_is_empty():
    table = Table()
    table.move(0, Announce, None)
    table.turn_card().move(0, Write, None)
    round = table.recall(0).answer(right=True).last_round
    assert (round["theme"], round["passages"][0]["text"]) == ("", "")
