import mimetypes
import re
from base64 import b64decode
from html import escape
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from PIL import Image

from lobby.decks.models import Card, Picture
from lobby.games.actions import host_clock, host_seats, player
from lobby.games.models import Text
from lobby.tables.actions import moderation
from tests.support.sounds import PITCH, draft_slot, listen_to, record, tell
from tests.support.tables import Party, client_of, person, words

STORIES = ["The <b>wrong</b> door", "A goose on the bus", "Snow in my boots"]


def play_turn(party, seat, text, vote):
    number = len(party.state.history)
    party.move(seat, "claim_and_tell", card=party.view(seat).hand[0], text=text)
    party.play_until(lambda state: len(state.history) > number or state.stage == "ballot")
    while party.state.stage == "ballot":
        party.move(party.awaited[0], "vote", choice=vote)


@pytest.fixture
def party(decks):
    """Ana, Ben and Cleo have told a story each, and Ben's is the best."""
    party = Party(name="Dev's birthday")
    for seat, vote in enumerate([None, "new", "reigning"]):
        play_turn(party, seat, STORIES[seat], vote)
    return party


@pytest.fixture
def finished(party):
    party.do(0, host_clock.finish)
    return party


def decide(party, seat, decision, teller=None):
    text = party.seat(seat if teller is None else teller).texts.earliest("pk")
    return party.client(seat).post(reverse("decide_story", args=[text.pk]), {"decision": decision})


def leaves(response):
    return re.findall(r'<section[^>]* class="leaf.*?</section>', response.text, re.S)


def open_link(party):
    party.post(0, "share", open="yes")
    return reverse("shared_book", args=[party.game.share_link])


def own_pages(party, seat):
    return [party.client(seat).get(reverse(name)).text for name in ("my_stories", "download_data")]


@pytest.mark.parametrize("path", ["stories/", "storybook.html"])
def test_the_book_has_each_story_in_order_with_its_teller_and_card_and_one_crown(finished, path):
    pages = leaves(finished.get(3, path))
    for page, story, user, turn in zip(
        pages, STORIES, finished.users[:3], finished.state.history, strict=True
    ):
        assert escape(story) in page
        assert user.name in page
        assert escape(finished.table.cards[turn.story_card].alt) in page
    assert ["The best story" in page for page in pages] == [False, True, False]


@pytest.mark.slow
def test_a_tale_has_its_passages_in_order_each_with_its_picture(decks):
    party = Party("storiez", 3).play_out()
    cards, rounds = party.table.cards, party.get(1, "record.json").json()["rounds"]
    for page, round in zip(leaves(party.get(1, "stories/")), rounds, strict=True):
        expected = [cards[round["theme_card"]].url, round["theme"]]
        for passage in round["passages"]:
            expected += [cards[passage["card"]].url, passage["text"]]
        assert re.findall(r'(?<=src=")/cards/[^"]+|Tale-\d+-told', page) == expected


@pytest.mark.parametrize("path", ["stories/", "storybook.html", "record.json"])
def test_only_the_table_can_read_the_book(finished, path):
    assert STORIES[1] in finished.get(3, path).text
    assert client_of(person()).get(finished.url + path).status_code == 404
    assert Client().get(finished.url + path).status_code == 302


def test_the_book_of_a_game_under_way_holds_only_the_turns_that_are_over(party):
    party.move(3, "claim_and_tell", card=party.view(3).hand[0], text="Still being guessed")
    assert len(leaves(party.get(0, "stories/"))) == len(leaves(party.get(0, "storybook.html"))) == 3
    assert party.get(0, "record.json").status_code == 404


@pytest.mark.slow
def test_the_record_has_the_stories_and_the_names_of_players_and_cards(finished):
    record = finished.get(0, "record.json").json()
    assert set(record) == {
        *("format", "game", "players", "target", "winners", "turns"),
        *("ending", "names", "cards"),
    }
    assert [turn["story"] for turn in record["turns"]] == STORIES
    assert record["names"] == ["Ana", "Ben", "Cleo", "Dev"]
    card = record["turns"][0]["story_card"]
    assert record["cards"][str(card)] == Card.objects.get(pk=card).name


def test_the_download_holds_an_uploaded_decks_pictures_and_the_sound_itself(decks, monkeypatch):
    monkeypatch.setattr(mimetypes, "_db", mimetypes.MimeTypes())  # as with no /etc/mime.types
    photo = BytesIO()
    Image.new("RGB", (4, 6), "teal").save(photo, "webp")
    picture = Picture.objects.create(name="photo.webp", width=4, height=6)
    default_storage.save(picture.path, ContentFile(photo.getvalue()))
    Card.objects.update(picture=picture)
    party = Party()
    tell(party)
    party.play_until(lambda state: state.history).do(0, host_clock.finish)

    file = party.get(0, "storybook.html")
    assert file["Content-Disposition"].startswith("attachment")
    sources = re.findall(r'(?:src|href|action)="([^"]*)"', file.text)
    portraits = [source for source in sources if source.startswith("data:image/svg+xml;base64,")]
    assert len(portraits) == 5  # the players, and the teller again
    (image_type, image), (sound_type, sound) = (s.split(",") for s in sources if s not in portraits)
    assert (image_type, b64decode(image)) == ("data:image/webp;base64", photo.getvalue())
    assert sound_type == "data:audio/mpeg;base64"
    assert listen_to(b64decode(sound))[1] == pytest.approx(PITCH, abs=4)
    assert not re.search(r"<script|<form|@import|url\((?!.?data:)", file.text)


@pytest.mark.slow
def test_a_share_link_shows_only_the_agreed_stories_and_no_other_name(finished):
    link = open_link(finished)
    assert leaves(Client().get(link)) == []
    decide(finished, 2, "share")
    page = Client().get(link)
    assert [story in words(page) for story in STORIES] == [False, False, True]
    assert re.findall(r"\b(?:Ana|Ben|Cleo|Dev)\b", page.text) == ["Cleo"]
    assert finished.game.slug not in page.text
    assert page["X-Robots-Tag"] == "noindex"


@pytest.mark.parametrize("change", ["keep", "erase", "hide", "delete account"])
@pytest.mark.slow
def test_an_agreed_story_leaves_the_share_link_with_its_tellers_name(finished, change):
    link = open_link(finished)
    decide(finished, 2, "share")
    assert STORIES[2] in Client().get(link).text
    if change == "hide":
        finished.do(0, moderation.hide, "text", finished.seat(2).texts.get().pk)
    elif change == "delete account":
        finished.client(2).post(reverse("delete_account"), {"understood": "on"})
    else:
        decide(finished, 2, change)
    assert not re.search(f"Cleo|{STORIES[2]}", Client().get(link).text)


@pytest.mark.slow
def test_any_player_can_close_the_link_and_a_closed_link_never_works_again(finished):
    link = open_link(finished)
    assert link in finished.get(3, "stories/").text
    assert Client().get(link).status_code == 200
    finished.post(3, "share", open="no")
    assert Client().get(link).status_code == 404
    assert Client().get(open_link(finished)).status_code == 200
    assert Client().get(link).status_code == 404


@pytest.mark.slow
def test_a_game_under_way_cannot_be_shared(party):
    assert party.post(0, "share", open="yes").status_code == 409
    assert party.game.share_link is None


@pytest.mark.slow
def test_a_share_link_shows_invented_tales_whole(decks):
    party = Party("storiez", 3).play_out()
    page = Client().get(open_link(party)).text
    assert all(text.body in page for text in Text.objects.all())


@pytest.mark.parametrize("decision", ["share", "erase"])
@pytest.mark.slow
def test_not_even_the_host_decides_for_a_teller(finished, decision):
    assert decide(finished, 0, decision, teller=1).status_code == 404
    assert not Text.objects.exclude(shared=False, erased=False).exists()
    assert decide(finished, 1, decision).status_code == 302
    assert Text.objects.exclude(shared=False, erased=False).count() == 1


@pytest.mark.parametrize("when", ["in play", "after removal", "after the game"])
@pytest.mark.slow
def test_a_teller_erases_the_best_story_and_no_score_changes(party, when):
    if when == "after removal":
        party.do(0, host_seats.remove, party.seat(1).pk)
    elif when == "after the game":
        party.do(0, host_clock.finish)
    before = party.game.state
    assert all(STORIES[1] in page for page in own_pages(party, 1))

    decide(party, 1, "erase")
    assert party.game.state == before
    if party.game.is_running:
        party.do(0, host_clock.finish)
    pages = [party.get(0, path).text for path in ("", "stories/", "storybook.html", "record.json")]
    assert not any(STORIES[1] in page for page in pages + own_pages(party, 1))
    assert "Its teller has erased this" in leaves(party.get(0, "stories/"))[1]
    assert not Text.objects.filter(body=STORIES[1]).exists()


def test_a_story_can_be_erased_in_the_middle_of_its_own_turn(decks):
    party = Party()
    party.move(1, "claim_and_tell", card=party.view(1).hand[0], text="Said too much")
    version = party.game.version_for(2)
    decide(party, 1, "erase")
    assert party.game.version_for(2) > version
    assert "Said too much" not in party.get(2).text
    assert party.play_until(lambda state: state.history).game.is_running


@pytest.mark.slow
def test_my_page_has_my_stories_alone_and_offers_to_share_only_those_in_the_book(party):
    party.move(3, "claim", card=party.view(3).hand[0])
    party.move(1, "prepare", card=party.view(1).hand[0], text="Never told")
    party.do(0, host_clock.finish)
    page = own_pages(party, 1)[0]
    assert [escape(story) in page for story in STORIES] == [False, True, False]
    assert "Never told" in page
    assert (page.count('value="erase"'), page.count('value="share"')) == (2, 1)


def test_the_data_download_holds_a_drafts_words_and_sound(party):
    party.post(1, "draft", slot=draft_slot(party, 1), text="Half done", recording=record(party, 1))
    [draft] = party.client(1).get(reverse("download_data")).json()["tables"][0]["drafts"]
    assert draft["body"] == "Half done"
    assert draft["recording"].startswith("data:audio/mpeg;base64,")


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.slow
def test_a_players_own_pages_never_show_a_passage_of_a_round_that_is_still_on(decks, slow):
    party = Party("storiez", 2, slow=slow)
    for stage in ["turn", "passage", "turn", "passage", "turn", "lists" if slow else "recall"]:
        party.play_to(stage)
        assert not party.state.history
        assert "Tale-" not in "".join([*own_pages(party, 0), party.get(0, "stories/").text])
    party.play_until(lambda state: state.history)
    assert all("Tale-" in page for page in own_pages(party, 0))


def test_the_data_download_holds_no_unsent_passage_or_hidden_chat_during_a_recall(clock, decks):
    party = Party("storiez", 2, options={"themes": False})
    party.move(0, "turn")
    party.post(0, "draft", slot=draft_slot(party, 0), text="A dragon, unsent")
    party.do(0, player.say, "Remember the dragon")
    clock.run_out(party.game)
    party.move(1, "end")
    assert "dragon" not in own_pages(party, 0)[1]
    party.do(0, host_clock.finish)
    assert own_pages(party, 0)[1].count("dragon") == 2
