import pytest

from tests.support.tables import Party, person, words

pytestmark = pytest.mark.usefixtures("decks")

MARKUP = '<script>alert("x")</script> {{ 7|add:1 }} %(name)s <!--keys--> مرحبا 😀'


def say(party, seat, message="Hello", **fields):
    return party.post(seat, "say", message=message, **fields)


def test_only_the_captains_are_silent_during_the_guess():
    party = Party().play_to("guess")
    refused = [seat for seat in range(4) if say(party, seat).status_code == 409]
    assert sorted(party.state.turn.captains) == refused
    assert "you keep silent" in words(say(party, refused[0]))
    party.play_to("volunteer")
    assert say(party, refused[0]).status_code == 302


@pytest.mark.slow
def test_the_challenger_is_silent_and_the_storys_chat_is_hidden_until_the_reveal():
    party = Party("storiez", 3)
    say(party, 0, "It began with a frog")
    party.play_to("recall")
    challenger, recaller = party.state.round.challenger, party.awaited[0]
    assert say(party, challenger).status_code == 409
    assert say(party, recaller, "Was it a cat?").status_code == 302
    for page in ("", "chat/"):
        shown = words(party.get(recaller, page))
        assert ("It began with a frog" in shown, "Was it a cat?" in shown) == (False, True)
    party.play_until(lambda state: state.history)
    assert "It began with a frog" in words(party.get(recaller))


@pytest.mark.parametrize(
    ("stage", "table"), [("lists", {"slow": True}), ("recall", {"options": {"taking_turns": True}})]
)
def test_chat_is_closed_for_lists_and_for_taking_turns(stage, table):
    party = Party("storiez", 3, **table).play_to(stage)
    assert [say(party, seat).status_code for seat in range(3)] == [409] * 3


def test_a_message_may_have_500_characters():
    party = Party()
    assert [say(party, 0, "é" * length).status_code for length in (501, 500)] == [422, 302]


def test_a_message_sent_twice_is_said_once():
    party = Party()
    assert [say(party, 0, key=key).status_code for key in ("v1", "v1", "v2")] == [302, 409, 302]
    assert party.game.messages.count() == 2


@pytest.mark.slow
def test_the_thirty_first_message_in_a_minute_is_refused(clock):
    party = Party()
    assert [say(party, 0).status_code for _ in range(31)] == [302] * 30 + [429]
    assert say(party, 1).status_code == 302
    clock.jump(minutes=1)
    assert say(party, 0).status_code == 302


@pytest.mark.slow
def test_names_stories_and_chat_stay_text():
    name = "<img src=x> %s {0} 😀"
    party = Party(players=[person(name) for _ in range(4)], name=MARKUP[:60])
    say(party, 0, MARKUP)
    party.move(0, "claim_and_tell", card=party.state.hands[0][0], text=MARKUP, title=MARKUP)
    party.play_to("volunteer")
    for path in ("", "options/", "stories/", "storybook.html", "chat/", "moderate/"):
        page = party.get(0, path)
        assert "<script>alert" not in page.text
        assert "<img src=x>" not in page.text
        assert name in words(page)
    assert MARKUP in words(party.get(1))
    assert f"{name} (4)" in words(party.get(1))
