"""Reactions, replies, and the title of a story that was told aloud."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from lobby.games.account_hooks import export, memberships
from lobby.games.actions import host_clock, host_seats, player
from lobby.games.models import Message, Reaction, Text
from tests.support.tables import Party, words

pytestmark = pytest.mark.usefixtures("decks")


@pytest.fixture
def party():
    """Ana has told a story, at which Ben has laughed, and to which Cleo has replied."""
    made = Party(players=6)
    made.move(0, "claim_and_tell", card=made.view(0).hand[0], text="A story")
    made.story = made.state.turn.story
    assert made.post(1, "react", story=made.story, give="ha").status_code == 302
    assert made.post(2, "say", message="<b>Really?", reply_to=made.story).status_code == 302
    return made


def test_everyone_sees_a_reaction_and_it_counts_once_until_it_is_withdrawn(party):
    for seat in (1, 3):
        party.post(seat, "react", story=party.story, give="ha")
    assert all("Ha! 2" in words(party.get(seat)) for seat in (0, 1, 4))
    for _ in range(2):
        assert party.post(1, "react", story=party.story, withdraw="ha").status_code == 302
    assert "Ha! 1" in words(party.get(0))


def test_a_teller_does_not_react_to_their_own_story(party):
    assert "That story is your own." in words(party.post(0, "react", story=party.story, give="wow"))
    assert Reaction.objects.count() == 1


def test_captains_neither_react_nor_reply_while_the_others_guess(party):
    turn = party.play_to("guess").state.turn
    for form, fields in [
        ("react", {"story": party.story, "give": "wow"}),
        ("say", {"reply_to": party.story, "message": "Warm"}),
    ]:
        assert "you keep silent" in words(party.post(turn.judge, form, **fields))
        assert party.post(turn.guessers[0], form, **fields).status_code == 302
    assert 'name="give"' not in party.get(turn.judge).text
    assert Reaction.objects.count() == Message.objects.count() == 2


def test_the_screen_shows_reactions_and_no_reply(party):
    party.do(0, host_seats.set_screen, True)
    screen = Client().get(party.game.screen_path)
    assert "Ha!" in words(screen)
    assert "Really?" not in screen.text


def test_the_book_keeps_both_and_a_share_link_shows_neither(party):
    party.play_until(lambda state: state.history).do(0, host_clock.finish)
    for page in ("stories/", "storybook.html"):
        assert "A story Ha! Ben Cleo <b>Really?" in words(party.get(3, page))
    Text.objects.update(shared=True)
    party.do(0, player.share_book, True)
    shared = words(Client().get(reverse("shared_book", args=[party.game.share_link])))
    assert "A story" in shared
    assert not [word for word in ("Ha!", "Ben", "Cleo", "Really") if word in shared]


def test_a_hidden_story_or_reply_is_out_of_the_book(party):
    party.play_until(lambda state: state.history)
    party.post(0, "hide", what="message", id=Message.objects.get().pk)
    assert "Really?" not in party.get(3, "stories/").text
    party.post(0, "hide", what="text", id=party.story)
    assert "Ha!" not in party.get(3, "stories/").text


def test_erasing_a_story_takes_its_reactions_and_replies_along(party):
    party.do(3, player.say, "Only chat")
    party.client(0).post(reverse("decide_story", args=[party.story]), {"decision": "erase"})
    assert not Reaction.objects.exists()
    assert [message.body for message in Message.objects.all()] == ["Only chat"]
    assert "Really?" not in party.get(2).text
    late = party.post(2, "say", message="Too late", reply_to=party.story)
    assert "no longer shown at this table. What you wrote Too late" in words(late)


def test_a_players_reactions_are_in_their_download_and_go_with_their_account(party):
    (part,) = json.loads(json.dumps(export.export(party.users[1]), default=str))["tables"]
    assert part["reactions"] == ["ha"]
    memberships.erase(party.users[1])
    assert not Reaction.objects.exists()


def test_a_storiez_teller_can_erase_a_passage_from_the_book():
    party = Party("storiez", 2).play_until(lambda state: state.history)
    own = Text.objects.filter(seat=party.seat(0)).count()
    assert party.get(0, "stories/").text.count("Erase it for good") == own > 0


def test_the_page_asks_for_a_title_for_a_story_told_aloud():
    party = Party()
    party.move(0, "claim", card=party.view(0).hand[0])
    assert 'name="ask_for_title"' in party.get(0).text
    assert "Give it a one-line title" in words(party.move(0, "tell", ask_for_title="yes"))
    assert party.move(0, "tell", ask_for_title="yes", title="The soup").status_code == 302


def test_a_story_that_the_host_counts_as_told_is_given_its_title_by_its_teller_alone():
    party = Party()
    party.move(1, "claim", card=party.view(1).hand[0])
    party.do(0, host_clock.move_on, party.view(0).timer, "told")
    story = party.state.turn.story
    assert ["Give your story a title" in party.get(seat).text for seat in (0, 1)] == [False, True]
    assert party.post(0, "title", story=story, title="Not mine").status_code == 409
    assert party.post(1, "title", story=story, title="The soup").status_code == 302
    assert party.post(1, "title", story=story, title="Another").status_code == 409
    assert "Ben’s story The soup Told aloud." in words(party.get(2))
