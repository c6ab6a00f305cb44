"""Moves made in the same instant, on real threads. tests/services runs these on PostgreSQL too."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from lobby.engine.values import IllegalMove
from lobby.games.board.boards import Boards
from lobby.games.deadlines.sweep import sweep
from lobby.games.stories import drafts
from lobby.games.table import Table
from lobby.tables.actions import gathering
from tests.support.tables import Party, person, words

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("decks")]


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        except IllegalMove as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def statuses(responses):
    return sorted(response.status_code for response in responses)


def test_six_cards_added_in_the_same_instant_all_count():
    party = Party(players=12, max_seats=12).play_to("add")
    cards = {seat: party.state.hands[seat][0] for seat in party.awaited}
    answers = at_once(*(party.poster(seat, "add", card=card) for seat, card in cards.items()))
    assert statuses(answers) == [302] * 6
    assert {pick.seat: pick.card for pick in party.state.turn.added} == cards
    assert len(party.state.turn.table) == 7


def test_of_two_who_claim_the_story_one_gets_it_and_the_other_keeps_theirs():
    party = Party()
    hands = party.state.hands
    claims = [
        party.poster(s, "claim_and_tell", card=hands[s][0], text=f"Story {s}") for s in (1, 2)
    ]
    answers = dict(zip((1, 2), at_once(*claims), strict=True))
    winner = party.state.turn.storyteller
    loser = answers[3 - winner]
    assert (answers[winner].status_code, loser.status_code) == (302, 409)
    assert f"{party.users[winner].name} was first" in words(loser)
    assert f"\nStory {3 - winner}</textarea>" in loser.text
    assert party.table.cards[hands[winner][0]].picture not in loser.text
    assert party.state.hands[3 - winner] == hands[3 - winner]


def test_of_two_who_claim_to_judge_only_one_sees_the_card():
    party = Party().play_to("judge")
    rivals = party.awaited
    answers = dict(zip(rivals, at_once(*(party.poster(s, "judge") for s in rivals)), strict=True))
    judge, picture = party.state.turn.judge, party.table.cards[party.state.turn.story_card].picture
    assert answers.pop(judge).status_code == 302
    (refused,) = answers.values()
    assert f"{party.users[judge].name} is the judge already" in words(refused)
    assert picture not in refused.text
    assert picture in party.get(judge).text


def test_a_card_turned_twice_at_once_moves_one_card():
    party = Party("storiez", 3).play_to("turn")
    turn = party.poster(party.awaited[0], "turn")
    assert statuses(at_once(turn, turn)) == [302, 409]
    assert len(party.state.round.pile) == 1


@pytest.mark.parametrize("second_key", ["v1", "v2"], ids=["a retry", "another tab"])
def test_a_repeated_answer_is_not_judged_against_the_next_card(second_key):
    party = Party("storiez", 2).play_until(
        lambda s: len(s.round.pile) == 2 and s.round.stage == "turn"
    )
    party.move(party.awaited[0], "end")
    party.step()
    seat, first = party.awaited[0], party.state.round.cards[0]
    answers = at_once(*(party.poster(seat, "name", card=first, key=k) for k in ("v1", second_key)))
    assert statuses(answers) == [302, 409]
    assert (party.state.round.stage, party.state.round.named) == ("recall", (first,))


def test_two_sweeps_act_on_a_deadline_once(clock):
    party = Party()
    clock.jump(minutes=5)
    at_once(sweep, sweep)
    assert [move.entry["kind"] for move in party.game.moves.all()] == ["started", "expired"]


def test_the_last_seat_goes_to_one_of_two():
    party = Party(players=3, start=False, max_seats=4)
    party.users += [person(), person()]
    outcomes = at_once(lambda: party.do(3, gathering.join), lambda: party.do(4, gathering.join))
    assert [o.code for o in outcomes if isinstance(o, IllegalMove)] == ["full"]
    assert party.game.seats.count() == 4


def test_a_page_that_is_read_while_the_game_starts_shows_the_table_as_it_was():
    party = Party(start=False)
    row = party.game
    party.do(0, gathering.start)
    table = Table(row)
    viewer = table.viewer(party.users[1].pk)
    assert drafts.current(table, viewer) is None
    assert "Waiting for the host to start" in Boards(table, [viewer]).render(viewer)
