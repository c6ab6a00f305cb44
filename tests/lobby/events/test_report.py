"""The event's book, and each player's report."""

import csv
import io

import pytest

from accounts.models import User
from lobby.engine.events import ChangePace
from lobby.engine.values import Pace
from lobby.games.actions import host_clock
from lobby.games.models import Text
from lobby.games.transaction.submit import submit
from storiez.rules import moves
from tests.support.events import Crowd
from tests.support.tables import client_of, words

PAGES = ("book/", "storybook.html", "report/", "report.csv")


def rows_of(crowd):
    content = crowd.host.get(f"{crowd.url}report.csv").content
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}


def play(party, seat, move, *fields, text=None):
    party.play(seat, move(party.view(seat).offers[move.__struct_config__.tag], *fields), text)


def tell_three(party, passages=("At first.", "Then.", "At last.")):
    """Seats 0 to 2 each add a card, and seat 3 ends the story. Returns the cards."""
    for seat, passage in enumerate(passages):
        while "cover" in party.view(seat).offers:
            play(party, seat, moves.Cover)
        play(party, seat, moves.TurnCard), play(party, seat, moves.Write, text=passage)
    while "cover" in party.view(3).offers:
        play(party, 3, moves.Cover)
    play(party, 3, moves.EndStory)
    return party.state.round.cards


@pytest.fixture
def crowd():
    return Crowd(people=4, themes="")


def words_of(crowd, party):
    rows = rows_of(crowd)
    return [(rows[user.name]["Named"], rows[user.name]["Missed"]) for user in party.users]


def test_a_report_has_the_words_that_each_named_and_missed(crowd):
    [party] = crowd.parties
    first, second, third = tell_three(party)
    play(party, 3, moves.StartTimer)
    for seat, card in [(0, third), (0, first), (1, first), (0, second), (1, third)]:
        play(party, seat, moves.Name, card)
    assert all("At first." not in crowd.host.get(crowd.url + path).text for path in PAGES[2:])
    play(party, 2, moves.Name, third)
    a, b = (party.table.cards[card].name for card in (first, second))
    assert words_of(crowd, party) == [(f"{a}; {b}", ""), (a, b), ("", b), ("", "")]
    assert [rows_of(crowd)[user.name]["Passages"] for user in party.users] == [
        "At first.",
        "Then.",
        "At last.",
        "",
    ]
    assert f"Named {a} Missed {b}" in words(crowd.host.get(f"{crowd.url}report/"))
    assert all("At last." in crowd.host.get(crowd.url + path).text for path in PAGES)


def test_lists_count_as_they_were_handed_in(crowd):
    [party] = crowd.parties
    for seat in range(4):
        play(party, seat, moves.TurnCard), play(party, seat, moves.Write, text="Live")
    play(party, 0, moves.EndStory), play(party, 0, moves.StartTimer)
    host, timer = crowd.host_user, party.view(None).timer

    def go_on_slowly(table):  # a recall that the host cuts short counts for no one
        table.apply_event(ChangePace(Pace.CORRESPONDENCE))
        host_clock.move_on(table, host, timer)

    submit(party.id, go_on_slowly)
    first, second, third = tell_three(party)
    for seat in range(3):
        while "cover" in party.view(seat).offers:
            play(party, seat, moves.Cover)
        play(party, seat, moves.StartTimer), play(party, seat, moves.Name, third)
        if seat:
            play(party, seat, moves.Unlist), play(party, seat, moves.Name, first)
        play(party, seat, moves.HandIn, second)
    a, b, c = (party.table.cards[card].name for card in (first, second, third))
    assert words_of(crowd, party) == [
        (b, f"{a}; {c}"),
        (f"{a}; {b}", c),
        (f"{a}; {b}", c),
        ("", ""),
    ]


def test_text_stays_text_in_the_csv_and_namesakes_have_a_row_each(crowd):
    [party] = crowd.parties
    for user, name in zip(party.users, ["=1+1", "007", "Zoë", "Zoë"], strict=True):
        User.objects.filter(pk=user.pk).update(name=name)
    tell_three(party, ['@SUM(A1), "so"\nit began', "3/4", "Жил-был"])
    party.play_until(lambda state: state.history)
    passages = {name: row["Passages"] for name, row in rows_of(crowd).items()}
    assert sorted(passages) == ["'007", "'=1+1", "Zoë", "Zoë (2)"]
    assert sorted(passages.values()) == ["", "'3/4", '\'@SUM(A1), "so"\nit began', "Жил-был"]


def test_a_true_story_is_in_the_book_only_while_its_teller_agrees():
    crowd = Crowd("factum", 4)
    [party] = crowd.parties
    party.play_until(lambda state: len(state.history) == 2)
    story, other = (Text.objects.get(pk=turn.story) for turn in party.state.history)
    teller = client_of(story.seat.user)

    def shown():
        pages = [crowd.host.get(crowd.url + path).text for path in PAGES]
        assert not any(other.body in page for page in pages)
        return {story.body in page for page in pages}

    def decide(client, do):
        return client.post(f"{crowd.url}consent/", {"story": story.pk, "do": do}).status_code

    assert "Put it in the event’s book" in words(teller.get(f"{crowd.url}?stay"))
    assert (decide(crowd.host, "give"), decide(client_of(other.seat.user), "give")) == (404, 404)
    assert shown() == {False}
    decide(teller, "give")
    assert shown() == {True}
    decide(teller, "withdraw")
    assert shown() == {False}
    decide(teller, "give"), teller.post(f"/stories/{story.pk}/", {"decision": "erase"})
    assert shown() == {False}
