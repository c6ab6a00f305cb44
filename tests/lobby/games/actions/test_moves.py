"""Moves as forms, with no script and no socket."""

import pytest

from lobby.engine.log import replay
from lobby.games.models import Text
from lobby.games.registry import GAMES
from tests.support.tables import Party, words

pytestmark = pytest.mark.usefixtures("decks")

JUNK = ["", "\0", "-1", "9" * 5000, "1e400", "😀", "<b>", "1.5", "null", "\r\n"]


def test_a_ballot_from_an_earlier_turn_is_refused_and_the_page_brought_up_to_date():
    party = Party(players=6).play_until(lambda s: s.stage == "ballot" and len(s.history) == 1)
    old_tabs = {seat: party.poster(seat, "vote", choice="new") for seat in party.awaited}
    party.play_until(lambda state: state.stage == "ballot" and len(state.history) == 2)
    seat = next(seat for seat in party.awaited if seat in old_tabs)
    before = party.game.state

    answer = old_tabs[seat]()
    assert answer.status_code == 409
    assert "That was for a turn that is over" in words(answer)
    assert "Turn 3 Best story" in words(answer)
    assert party.game.state == before
    assert party.move(seat, "vote", choice="new").status_code == 302


def test_a_late_story_is_refused_before_the_sweep_has_come_by_and_is_given_back(clock):
    party = Party()
    party.move(0, "claim", card=party.state.hands[0][0])
    tell = party.poster(0, "tell", text="Too slow")
    clock.jump(minutes=5)
    answer = tell()
    assert "Time ran out before that arrived." in words(answer)
    assert "\nToo slow</textarea>" in answer.text
    assert (party.state.stage, Text.objects.count()) == ("volunteer", 0)


@pytest.mark.parametrize(("seconds", "named"), [(89, True), (90, False)])
def test_a_recall_answer_counts_only_while_the_timer_runs(clock, seconds, named):
    party = Party("storiez", 2).play_to("recall")
    answer = party.poster(party.awaited[0], "name", card=party.state.round.cards[0])
    clock.jump(seconds=seconds)
    assert (answer().status_code == 302) is named
    assert bool([*party.state.history, party.state.round][0].named) is named


def test_changing_a_guess_ten_times_does_not_move_the_deadline(clock):
    party = Party(players=8).play_to("guess")
    seat, table, due = party.awaited[0], party.state.turn.table, party.game.timers.get().due_at
    for change in range(10):
        clock.jump(seconds=10)
        assert party.move(seat, "guess", card=table[change % 2].card).status_code == 302
    assert party.game.timers.get().due_at == due


def test_more_time_gives_a_teller_a_whole_new_period(clock):
    party = Party()
    party.move(0, "claim", card=party.state.hands[0][0])
    clock.jump(minutes=4, seconds=50)
    party.move(0, "more_time")
    clock.run(minutes=4, seconds=59)
    assert party.state.stage == "tell"
    clock.run(seconds=1)
    assert party.state.stage == "volunteer"


@pytest.mark.parametrize(
    ("kind", "stage", "move", "limit"),
    [("factum", "tell", "tell", 5000), ("storiez", "passage", "write", 1000)],
)
def test_a_text_over_its_limit_is_refused_and_kept(kind, stage, move, limit):
    party = Party(kind).play_to(stage)
    seat, text = party.awaited[0], "😀\r\n" + "x" * (limit - 2)
    refused = party.move(seat, move, text=text + "y")
    assert refused.status_code == 422
    assert f"That is {limit + 1} characters, and the limit is {limit}." in words(refused)
    assert "xxy</textarea>" in refused.text
    assert party.move(seat, move, text=text).status_code == 302
    assert len(Text.objects.latest("pk").body) == limit


@pytest.mark.parametrize(("slow", "status"), [(False, 302), (True, 422)])
def test_a_story_may_be_told_aloud_only_at_a_live_table(slow, status):
    party = Party(slow=slow).play_to("tell")
    assert party.move(party.awaited[0], "tell", title="The door").status_code == status


def test_the_reveal_tells_each_player_whether_their_team_won_and_why():
    party = Party().play_to("guess")
    turn = party.state.turn
    (guesser,), decoy = turn.guessers, turn.added[0]
    party.move(guesser, "guess", card=decoy.card)
    assert ["Your team won!" in words(party.get(s)) for s in range(4)] == [
        s in turn.confusers for s in range(4)
    ]
    page, names = words(party.get(guesser)), party.table.names
    assert f"{names[decoy.seat]}’s decoy fooled {names[guesser]}." in page
    assert "added the card that was chosen (+1)" in page


def test_a_word_that_is_no_card_is_no_mistake():
    party = Party("storiez", 2).play_to("recall")
    seat, card = party.awaited[0], party.table.cards[party.state.round.cards[0]]
    assert "That is no mistake" in words(party.move(seat, "name", name="xylophone"))
    assert party.state.history == ()
    party.move(seat, "name", name=f"  the {card.other_names[0].upper()}! ")
    assert [*party.state.history, party.state.round][0].named == (card.id,)


def test_names_are_offered_from_two_letters_on_and_from_the_whole_deck():
    party = Party("storiez", 2)
    offered = {
        typed: words(party.get(0, f"suggest/?name={typed}"))
        for typed in ("d", "DRÄ", "bike", "bal")
    }
    assert offered == {"d": "", "DRÄ": "Dragon", "bike": "Bicycle", "bal": "Hot-air balloon"}


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.slow
def test_junk_in_any_field_of_any_move_is_refused_in_words(kind):
    party = Party(kind)
    for _ in range(7):
        seat, before = party.awaited[0], party.game.state
        for index, (move, form) in enumerate(GAMES[kind].move_forms.items()):
            junk = JUNK[(index + party.game.move_count) % len(JUNK)]
            answer = party.post(seat, "move", move=move, **dict.fromkeys(form.base_fields, junk))
            if move in ("prepare", "unprepare") and answer.status_code == 302:
                before = party.game.state  # these answer no step
                continue
            assert answer.status_code in (409, 422), (move, junk)
            assert 'class="banner error"' in answer.text
        assert party.game.state == before
        party.step()
    assert "not a move in this game" in words(party.post(0, "move", move="fly"))


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.slow
def test_a_stored_game_replays_from_its_log_and_gives_its_record(kind, slow):
    party = Party(kind, slow=slow, options={"target": 5})
    assert party.get(0, "record.json").status_code == 404
    party.play_out()
    game = party.game
    entries = game.moves.values_list("entry", flat=True)
    assert replay(game.kind.rules, entries, game.seed) == party.state
    assert "Tale-" not in str([game.state, *entries])

    record = party.get(1, "record.json").json()
    assert (record["format"], record["game"], record["players"]) == (1, kind, 4)
    assert record["winners"] == [seat.number for seat in game.seats.filter(won=True)]
    assert "Tale-" in str(record)


def test_a_game_keeps_its_cards_when_the_deck_is_deleted():
    party = Party()
    card = party.table.cards[party.state.hands[0][0]]
    party.game.deck.delete()
    assert card.picture in party.get(0).text
    assert party.client(0).get(card.url).status_code == 200
