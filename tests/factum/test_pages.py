"""What Factum's forms accept, and what its pages give as the reason for an outcome."""

import pytest
from markupsafe import Markup

from accounts.portraits import GIVEN
from lobby.games.board import rendering
from tests.factum.rules.table import NEW, REIGNING, Table
from tests.support.tables import NAMES, Party, words


@pytest.mark.usefixtures("decks")
def test_a_ready_story_stays_on_its_card_until_it_is_moved():
    party = Party(slow=True).play_to("judge")
    seat = party.state.turn.judge_team[0]
    ready, aside = party.state.hands[seat][:2]
    party.move(seat, "prepare", card=ready, text="A stroy")
    party.move(seat, "add", card=aside)
    assert f'name="ready_card" value="{ready}"' in party.get(seat).text
    page = party.move(seat, "revise", card=aside, ready_card=ready, text="A story")
    assert page.status_code == 302
    assert (party.view(seat).prepared.card, party.view(seat).turn.my_aside) == (ready, aside)
    assert "A story" in words(party.get(seat))
    party.move(seat, "prepare", card=aside, ready_card=ready, text="A story")
    assert party.view(seat).prepared.card == aside


def ballot_in_words(table):
    values = {"chapter": table.view().reveal.but(table=()), "names": NAMES, "portraits": GIVEN}
    return Markup(rendering.render_template("factum/chapter.jinja", values)).striptags()


def test_the_title_changes_hands_only_between_two_tellers():
    table = Table(target=30).play_turn(0).play_turn(1, NEW)
    assert "The crown changes hands." in ballot_in_words(table)
    table.play_turn(2, REIGNING)
    assert "The crown stays." in ballot_in_words(table)
    said = ballot_in_words(table.play_turn(1, NEW))
    assert "1 for Ben’s new story, 0 for their earlier one. Ben keeps the crown, with" in said
    assert "beat their own best story, and keeps its points" in said
    assert "changes hands" not in said
    assert "no longer has" not in said


@pytest.mark.usefixtures("decks")
def test_those_who_could_tell_are_offered_prompts_and_each_turn_has_others():
    party = Party()
    first = party.board(0).regions["prompts"]
    assert first.count("<li>") == 3
    party.play_to("judge")
    assert not any("prompts" in party.board(seat).regions for seat in range(4))
    second = party.play_to("volunteer").board(party.awaited[0]).regions["prompts"]
    assert not set(first.split("<li>")[1:]) & set(second.split("<li>")[1:])
