"""What Storiez's forms accept, and what its pages give as the reason for an outcome."""

import re

import pytest

from lobby.decks.models import Card, Deck
from lobby.decks.review import typed_names
from lobby.engine.values import Pace
from lobby.games.actions import host_clock, player
from storiez.filters import verdict
from tests.support.tables import Party, words

pytestmark = pytest.mark.usefixtures("clock", "decks")


def catch_up(party, seat):
    while "cover" in party.view(seat).offers:
        party.step(seat)


def told(cards=2, players=3, slow=False, **options):
    """A story that has just been ended. At a live table, the timer runs."""
    party = Party("storiez", players, slow=slow, options={"themes": False, **options})
    for move in ["turn", "write"] * cards + ["end"] + ([] if slow else ["start"]):
        seat = party.state.round.active
        catch_up(party, seat)
        party.move(seat, move, text="And then.")
    return party


def pile(party):
    return [party.table.cards[card] for card in party.state.round.cards]


def begin_list(party, seat, *cards):
    catch_up(party, seat)
    party.move(seat, "start")
    for card in cards:
        party.move(seat, "name", card=card.id)


def move_on(party):
    party.do(0, host_clock.move_on, party.view(None).timer)


def test_a_plural_with_a_slip_names_its_card():
    party = told(players=2)
    name = pile(party)[0].name
    party.move(1, "name", name=f"{name}{name[-1]}s")
    assert party.state.round.named == (pile(party)[0].id,)


def test_with_no_script_ambiguous_text_comes_back_with_its_candidates_as_buttons():
    party = told(players=2)
    page = party.move(1, "name", name="cown")
    assert "Which card do you mean by “cown”? That is no mistake" in words(page)
    assert 'value="cown"' in page.text
    buttons = re.findall(r'<button name="card" value="\d+">([^<]+)', page.text)
    assert buttons == ["Clown", "Crown"]
    assert party.state.history == ()


def test_a_card_that_is_face_up_is_no_mistake_and_a_retry_is_still_the_same_move():
    party = told(players=2)
    first = pile(party)[0]
    send = party.poster(1, "name", name=first.name)
    send()
    assert "already done" in words(send())
    for fields in ({"name": first.name}, {"card": first.id}):
        assert "is face up already" in words(party.move(1, "name", **fields))
    assert (party.state.history, party.state.round.named) == ((), (first.id,))


def test_the_name_in_the_field_is_handed_in_with_the_list():
    party = told(players=2, slow=True)
    first, last = pile(party)
    begin_list(party, 1, first)
    assert "No card is called" in words(party.move(1, "hand_in", name="xylophone"))
    assert not party.view(1).my_list.handed_in
    party.move(1, "hand_in", name=last.name)
    assert party.state.history[0].recalled


def test_a_full_list_takes_no_more_when_it_is_handed_in():
    party = told(slow=True)
    begin_list(party, 0, *pile(party))
    party.move(0, "hand_in", name="dragon")
    assert party.view(0).my_list.cards == party.state.round.cards


def test_by_turns_a_blank_is_put_down_to_the_player_whose_turn_it_was():
    party = told(slow=True, taking_turns=True)
    first, second = pile(party)
    for seat, cards in [(0, [first, second]), (1, [first])]:
        begin_list(party, seat, *cards)
        party.move(seat, "hand_in")
    assert f"Card 2 fell to Ben, who did not name it. It was “{second.name}”" in words(party.get(2))

    stored_before_namers_were_kept = party.view(2).tale.but(namer=None)
    reason = verdict(stored_before_namers_were_kept, party.table.cards, party.table.names)
    assert reason.startswith("The player whose turn it was did not name card 2.")


def test_by_turns_a_wrong_name_is_put_down_to_the_player_who_said_it():
    party = told(taking_turns=True)
    party.move(0, "name", card=pile(party)[0].id)
    party.move(1, "name", card=party.state.subjects[0])
    assert "Ben said “" in words(party.get(2))


@pytest.mark.slow
def test_a_recall_says_whether_its_time_ran_out_or_the_host_moved_on(clock):
    ran_out, moved_on = told(), told()
    move_on(moved_on)
    clock.run(seconds=90)
    assert "Time ran out at card 1." in words(ran_out.get(1))
    said = words(moved_on.get(1))
    assert "The host moved on at card 1." in said
    assert "Time ran out" not in said
    assert "stumped" not in said


@pytest.mark.slow
def test_lists_that_no_one_made_are_called_that(clock):
    party = told(slow=True)
    clock.run_out(party.game)
    assert "No one made a list." in words(party.get(1))


def test_lists_that_the_host_closed_are_called_that():
    party = told(slow=True)
    party.do(0, host_clock.change_pace, Pace.LIVE, None)
    move_on(party)
    assert "The host moved on before anyone had named card 1." in words(party.get(1))


@pytest.mark.parametrize("reason", ["Time ran out", "The host moved on", "Its teller was away"])
@pytest.mark.slow
def test_the_catch_up_the_reveal_and_the_book_say_why_a_card_has_no_passage(clock, reason):
    party = Party("storiez", 3, slow=True, options={"themes": False})
    party.move(0, "turn")
    if reason == "Time ran out":
        clock.run_out(party.game)
    elif reason == "The host moved on":
        party.do(0, host_clock.change_pace, Pace.LIVE, None)
        move_on(party)
    else:
        party.do(0, player.go_away)
    party.move(1, "end")
    sentence = f"{reason}, so this card has no passage."
    assert sentence in words(party.get(2))
    party.play_until(lambda state: state.history)
    assert sentence in words(party.get(2))
    assert sentence in words(party.get(2, "stories/"))


def test_a_deck_may_have_subjects_that_differ_by_a_mark():
    deck = Deck(game="storiez")
    key, persimmon = (typed_names(Card(deck=deck, name=name)) for name in ("かぎ", "かき"))
    assert key.keys().isdisjoint(persimmon)


def test_with_the_offers_off_only_whole_names_count():
    party = told(whole_names=True)
    first, seat = pile(party)[0], party.state.round.recallers[0]
    assert "suggest/" not in party.get(seat).text
    assert party.get(seat, f"suggest/?name={first.name}").text.strip() == ""
    refusal = party.move(seat, "name", name=first.name[:-1][:4])
    assert "type its whole name" in words(refusal)
    assert 'name="card"' not in refusal.text
    party.move(seat, "name", card=first.id)
    assert party.state.round.proposals == ()
    party.move(seat, "name", name=f"the {first.name.upper()}")
    party.move(party.state.round.recallers[1], "name", card=first.id)  # agreeing is still a tap
    assert party.state.round.named == (first.id,)
