"""A circle's one book, and who reads what in it."""

import re

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.circles import games, members
from lobby.decks import editions
from lobby.games.models import Game, Recording, Seat, Text
from tests.support.circles import another_game
from tests.support.own_decks import SECRET, own_deck
from tests.support.tables import Party, client_of, person, words


def story_of(party, body):
    text = Text.objects.get(pk=party.state.history[0].story)
    Text.objects.filter(pk=text.pk).update(body=body)
    return text, client_of(text.seat.user)


def read_by(client, url):
    pages = [client.get(f"{url}{path}") for path in ("book/", "book/?by=teller", "storybook.html")]
    found = [re.findall(r"Story \w", page.text) for page in pages]
    assert sorted(found[0]) == sorted(found[1]) == sorted(found[2])
    return found[0]


@pytest.fixture
def newcomer(circle):
    members.join(circle, user := person("Zed"))
    return client_of(user)


def test_a_member_reads_the_games_that_they_sat_at_and_what_tellers_open(
    party, circle, url, newcomer
):
    text, teller = story_of(party, "Story A")
    story_of(another_game(circle, party.users[1:]), "Story B")
    assert read_by(party.client(1), url) == ["Story A", "Story B"]
    assert (read_by(party.client(0), url), read_by(newcomer, url)) == (["Story A"], [])
    assert newcomer.post(f"{url}book/{text.pk}/", {"decision": "open"}).status_code == 404
    teller.post(f"{url}book/{text.pk}/", {"decision": "open"})
    assert read_by(newcomer, url) == ["Story A"]
    teller.post(f"{url}book/{text.pk}/", {"decision": "keep"})
    assert read_by(newcomer, url) == []


@pytest.mark.parametrize("how", ["erase", "hide", "leave"])
def test_an_opened_story_and_its_recording_close_again(party, circle, url, newcomer, how):
    text, teller = story_of(party, "Story A")
    recording = Recording.objects.create(
        seat=text.seat, seconds=1, file=ContentFile(b"ID3", "a.mp3")
    )
    Text.objects.filter(pk=text.pk).update(recording=recording)
    sound = f"{url}book/recordings/{recording.key}.mp3"
    assert newcomer.get(sound).status_code == 404
    teller.post(f"{url}book/{text.pk}/", {"decision": "open"})
    assert sound in newcomer.get(f"{url}book/").text
    assert newcomer.get(sound).status_code == 200
    if how == "hide":
        Text.objects.update(hidden=True)
    else:
        teller.post(f"{url}leave/" if how == "leave" else f"/stories/{text.pk}/", {"decision": how})
    assert (read_by(newcomer, url), newcomer.get(sound).status_code) == ([], 404)


def test_a_private_card_stays_with_its_table(party, circle, url, newcomer):
    private = another_game(circle, party.users[:4], deck=own_deck(party.users[0]))
    text, teller = story_of(private, "Story A")
    teller.post(f"{url}book/{text.pk}/", {"decision": "open"})
    assert SECRET in teller.get(f"{url}storybook.html").text
    for path in ("book/", "storybook.html"):
        assert not re.search(f"{SECRET}|webp", newcomer.get(url + path).text)


def test_a_game_under_way_shows_nothing_that_is_unrevealed(party, circle, url):
    running = Party("storiez", party.users).play_until(lambda state: len(state.round.pile) == 3)
    games.adopt(circle, running.game)
    Text.objects.filter(seat__game=running.id).update(body="Story X")
    assert read_by(party.client(0), url) == []


def test_by_teller_puts_each_story_under_its_tellers_name(party, circle, url):
    another_game(circle, party.users[:2], "storiez")
    teller = story_of(party, "Story A")[0].seat.user
    page = party.client(0).get(f"{url}book/?by=teller")
    assert re.findall(r'class="part"><bdi>(.*?)<', page.text) == [teller.name, "Told together"]
    assert "Factum, 3 June 2030" in words(party.client(0).get(f"{url}book/"))


def copy_game(circle, party, number):
    """The same game again, with an edition of its own."""
    game = Game.objects.get(pk=party.id)
    game.edition = editions.without_cards(game.edition_id, {list(party.table.cards)[number]})
    game.pk, game.slug, game.invitation, game._state.adding = (
        None,
        f"copy{number}",
        f"copy{number}",
        True,
    )
    game.save()
    seats = list(party.game.seats.all())
    for seat in seats:
        seat.pk, seat.game = None, game
    Seat.objects.bulk_create(seats)
    games.adopt(circle, game)


@pytest.mark.slow
def test_100_games_cost_no_more_queries_than_2(party, circle, url):
    def costs():
        counts = []
        for path in (
            url,
            f"{url}book/?whole=yes",
            f"{url}book/?by=teller",
            f"{url}storybook.html",
            "/",
        ):
            for remembered in (editions.faces_of, editions.faces_for, editions.served_in):
                remembered.cache_clear()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        return counts

    client = party.client(0)
    games.adopt(circle, Party("storiez", party.users).game)
    with_two = costs()
    for number in range(98):
        copy_game(circle, party, number)
    Game.objects.filter(slug__startswith="copy1").update(status="running")
    assert (circle.games.count(), costs()) == (100, with_two)
    assert client.get(f"{url}book/?whole=yes").text.count('class="leaf') == 99
