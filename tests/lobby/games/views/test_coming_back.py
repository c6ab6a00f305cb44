"""The pages that keep a slow game moving."""

import pytest

from tests.support.tables import Party, client_of, words

pytestmark = pytest.mark.usefixtures("decks")


@pytest.mark.slow
def test_after_a_move_the_page_offers_what_else_can_be_done_and_then_the_next_table():
    party = Party(players=6, slow=True).play_until(lambda s: s.history and s.stage == "judge")
    other = Party(players=party.users, slow=True, name="The other table")
    seat = next(s for s in range(6) if "vote" in party.view(s).offers and s not in party.awaited)
    page = words(party.get(seat))
    offers = [
        "Set aside",
        "Vote ahead",
        "Prepare a story",
        "Next table: The other",
    ]
    assert sorted(offers, key=page.index) == offers

    other.step(seat)
    other.play_until(lambda state: seat not in other.awaited)
    assert "Next table" not in words(party.get(seat))


def test_a_ready_story_is_told_when_a_storyteller_is_wanted():
    party = Party(slow=True).play_to("guess")
    seat = party.awaited[0]
    card = party.state.hands[seat][0]
    party.move(seat, "prepare", card=card, text="First try")
    party.move(seat, "prepare", card=card, text="Second try")
    assert "Second try" not in party.get((seat + 1) % 4).text
    party.step(seat)
    assert (party.state.stage, party.state.turn.story_card) == ("judge", card)
    assert "Second try" in words(party.get((seat + 1) % 4))
    assert [text.body for text in party.seat(seat).texts.all()] == ["Second try"]


def test_a_ready_story_that_is_erased_is_not_told():
    party = Party(slow=True).play_to("guess")
    seat = party.awaited[0]
    party.move(seat, "prepare", card=party.state.hands[seat][0], text="On second thoughts")
    party.client(seat).post(f"/stories/{party.seat(seat).texts.get().pk}/", {"decision": "erase"})
    party.step(seat)
    assert party.state.stage == "volunteer"


def test_a_draft_follows_its_writer_to_another_device_and_is_no_move():
    party = Party(slow=True)
    moves = party.game.move_count
    assert party.post(1, "draft", slot="story-0", title="", text="Half a thou").status_code == 204
    assert "\nHalf a thou</textarea>" in client_of(party.users[1]).get(party.url).text
    assert "Half a thou" not in party.get(2).text
    assert party.game.move_count == moves

    party.move(1, "claim_and_tell", card=party.state.hands[1][0], text="A whole thought")
    assert party.post(1, "draft", slot="story-0", text="Half a thou").status_code == 409
    assert "Half a thou" not in party.get(1).text


@pytest.mark.slow
def test_coming_back_shows_first_what_was_missed_and_only_once():
    party = Party(players=6, slow=True)
    party.get(5)
    party.post(5, "away")
    party.play_until(lambda state: len(state.history) == 2)
    page = words(party.get(5))
    news = page[page.index("Since your last visit") : page.index("On to the table")]
    assert "Turn 1," in news
    assert "Turn 2," in news
    assert "The real card" in news
    reloaded = party.get(5)
    assert "Since your last visit" in words(reloaded)
    party.post(5, "seen", count=reloaded.context["news"]["count"])
    assert "Since your last visit" not in words(party.get(5))


def test_reloading_covers_nothing_and_next_covers_for_good():
    party = Party("storiez", 3, slow=True)
    party.play_until(lambda state: len(state.round.pile) == 2 and state.round.stage == "turn")
    first = party.table.cards[party.state.round.cards[0]].picture
    assert [first in party.get(2).text for _ in range(2)] == [True, True]
    party.move(2, "cover")
    assert first not in party.get(2).text


@pytest.mark.parametrize(
    ("wanted", "back"), [("/t/abc/", "/t/abc/"), ("https://example.org/", "/rules/factum/")]
)
def test_the_example_leads_back_to_this_site_alone(client, wanted, back):
    page = client.get("/rules/factum/example/", {"next": wanted})
    assert f'href="{back}">Skip' in page.text
