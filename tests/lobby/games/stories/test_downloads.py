"""The book and the account's data: streamed, and whole but for what the site has lost."""

import json
import time
from urllib.request import ProxyHandler, build_opener

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.test import AsyncClient
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from lobby.games.actions import host_clock, player
from lobby.games.models import Recording, Text, recordings_storage
from lobby.games.stories import recordings
from tests.support.processes import Site
from tests.support.sounds import record, recorded, tell, upload
from tests.support.tables import Party, words

MISSING = "This recording is missing from the site’s disk."
SOUND = "data:audio/mpeg;base64,SUQz"


@pytest.fixture
def party(decks):
    """Ana has told two stories, each with a recording."""
    party = Party()
    party.keys = []
    for turn, text in enumerate(["The first <!--sound:1-->", "The second"]):
        party.keys.append(upload(party, 0, recorded(seconds=9)).json()["recording"])
        party.move(0, "prepare", card=party.view(0).hand[0], text=text, recording=party.keys[-1])
        party.play_until(lambda state, turn=turn: len(state.history) > turn)
    return party.play_until(lambda state: sum(t.storyteller == 0 for t in state.history) == 2)


def urls(party):
    return f"{party.url}storybook.html", reverse("download_data")


@pytest.mark.parametrize("which", [0, 1], ids=["book", "account"])
@pytest.mark.slow
def test_a_download_reads_each_recording_only_when_its_turn_comes(party, monkeypatch, which):
    url, read, read_so_far = urls(party)[which], recordings.read, []
    whole = party.client(0).get(url)
    monkeypatch.setattr(recordings, "read", lambda r: read_so_far.append(r) or read(r))

    async def download():
        client = AsyncClient()
        client.cookies = party.client(0).cookies
        response = await client.get(url)
        assert response["Content-Disposition"] == whole["Content-Disposition"]
        assert not read_so_far
        return [(chunk, len(read_so_far)) async for chunk in response.streaming_content]

    chunks, counts = zip(*async_to_sync(download)(), strict=True)
    assert {1, 2} <= set(counts)
    assert b"".join(chunks) == whole.content
    assert whole.text.count(SOUND) == 2


@pytest.mark.slow
def test_the_server_reads_no_further_ahead_than_a_slow_client(transactional_db, decks):
    party = Party()
    for _ in range(40):
        last = Recording(seat=party.seat(0), seconds=180)
        last.file.save(f"{last.key}.mp3", ContentFile(bytes(1_000_000)))
        Text.objects.create(seat=last.seat, recording=last)
    http, name = build_opener(ProxyHandler({})), settings.SESSION_COOKIE_NAME
    http.addheaders = [("Cookie", f"{name}={party.client(0).cookies[name].value}")]

    with Site() as site:
        http.open(site.url + reverse("download_data")).close()  # one who gives up
        with http.open(site.url + reverse("download_data")) as download:
            time.sleep(2)
            last.file.delete(save=False)
            stories = json.load(download)["tables"][0]["stories"]
    assert [bool(story["recording"]) for story in stories] == [True] * 39 + [False]
    assert "Traceback" not in site.output


@pytest.mark.slow
def test_the_account_keeps_its_layout(party):
    download = party.client(0).get(reverse("download_data"))
    assert download.text == json.dumps(download.json(), ensure_ascii=False, indent=2)
    [table] = download.json()["tables"]
    keys = "name game status created_at won stories drafts messages reactions"
    assert list(table) == keys.split()
    assert list(table["stories"][0]) == ["title", "body", "recording", "created_at"]


@pytest.mark.slow
def test_the_account_takes_no_query_for_each_game(decks):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            tables = first.client(0).get(reverse("download_data")).json()["tables"]
        return len(captured), len(tables)

    first = Party()
    queries()
    for_one, _ = queries()
    for kind in ("factum", "storiez", "factum"):
        party = Party(kind, first.users)
        party.do(0, player.say, "Hello")
    tell(party)
    record(party, 0)
    party.do(0, host_clock.finish)
    Party(players=first.users, start=False)
    assert queries() == (for_one, 5)


@pytest.mark.slow
def test_a_lost_recording_is_named_and_the_rest_works(party):
    lost, kept = party.keys
    recordings_storage().delete(f"{lost}.mp3")
    answer = party.get(1, f"recordings/{lost}.mp3")
    assert (answer.status_code, answer.text) == (404, MISSING)
    assert party.get(1, f"recordings/{kept}.mp3").status_code == 200
    for url in (f"{party.url}stories/", urls(party)[0], reverse("my_stories")):
        page = party.client(0).get(url)
        assert (page.text.count(MISSING), page.text.count("<audio")) == (1, 1)
        assert "The first <!--sound:1-->" in words(page)
    first, second = party.client(0).get(urls(party)[1]).json()["tables"][0]["stories"]
    assert (first["recording"], first["recording_missing"]) == (None, True)
    assert second["recording"].startswith(SOUND)


def test_the_table_names_a_lost_story_and_a_lost_take(decks):
    party = Party()
    take, told = record(party, 1), tell(party, 0)
    for key in (take, told):
        recordings_storage().delete(f"{key}.mp3")
    party.do(2, player.say, "I hear nothing")
    page = party.get(1).text
    assert MISSING in page
    assert "Your recording is missing" in page
    assert take not in page + party.get(1, "draft/").text


@pytest.mark.slow
def test_the_book_describes_the_pictures_that_are_lost(party, monkeypatch, tmp_path):
    monkeypatch.setattr(default_storage, "location", tmp_path)
    book = party.get(0, "storybook.html")
    for turn in party.state.history:
        alt = party.table.cards[turn.story_card].alt
        assert f"This picture is missing from the site’s disk: {alt}" in words(book)
    assert book.text.count(SOUND) == 2
