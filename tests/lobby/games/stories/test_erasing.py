"""Erased means gone from drafts, caches and disk."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from config.jobs import housekeeping
from lobby.games.actions import host_clock
from lobby.games.board import rendering
from lobby.games.board import words as stored
from lobby.games.models import Draft, Recording, Text, recordings_storage
from lobby.games.stories import drafts, recordings
from tests.support.sounds import draft_slot, record, tell, upload
from tests.support.tables import Party, words

SECRET = "What happened at the lighthouse"


@pytest.fixture
def party(decks):
    """Ana is telling, so Ben can prepare a story."""
    party = Party()
    party.move(0, "claim", card=party.view(0).hand[0])
    return party


@pytest.fixture
def committed(transactional_db, party):
    return party


def prepare(party, text=SECRET):
    assert party.move(1, "prepare", card=party.view(1).hand[0], text=text).status_code == 302


def erase(party, seat=1):
    url = reverse("decide_story", args=[party.seat(seat).texts.earliest("pk").pk])
    return party.client(seat).post(url, {"decision": "erase"}, follow=True)


def is_shown(party, seat=1):
    paths = (party.url, f"{party.url}draft/", reverse("my_stories"), reverse("download_data"))
    return any(SECRET in party.client(seat).get(path).text for path in paths)


def is_stored(key):
    return recordings_storage().exists(f"{key}.mp3")


def make_old(name):
    long_ago = timezone.now().timestamp() - 2 * 3600
    os.utime(recordings_storage().path(name), (long_ago, long_ago))


@contextmanager
def read_only_folder():
    """Permissions would not stop a test that runs as root."""

    def refuse(name):
        raise OSError(errno.EROFS, "Read-only file system")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recordings_storage(), "delete", refuse)
        yield


@pytest.mark.slow
def test_a_prepared_story_takes_its_autosave_with_it(party):
    prepare(party)
    party.post(1, "draft", slot=draft_slot(party, 1), text=SECRET, recording=record(party, 1))
    assert is_shown(party)
    erase(party)
    assert not is_shown(party)
    assert not Draft.objects.exists()
    assert not Recording.objects.exists()


def test_a_late_autosave_or_upload_is_refused_even_after_a_new_story_is_prepared(party):
    prepare(party)
    slot = draft_slot(party, 1)
    erase(party)
    for _ in range(2):
        assert party.post(1, "draft", slot=slot, text=SECRET).status_code == 409
        assert upload(party, 1, slot=slot).status_code == 422
        prepare(party, "Another")
    assert party.post(1, "draft", slot=draft_slot(party, 1), text="Anew").status_code == 204
    assert not is_shown(party)


def test_an_autosave_that_the_erasure_overtakes_is_refused(party):
    prepare(party)
    table, slot = party.table, draft_slot(party, 1)
    erase(party)
    assert not drafts.save(table, table.viewer(party.users[1].pk), slot, "", SECRET, "")
    assert not Draft.objects.exists()


@pytest.mark.parametrize("ended", [False, True])
def test_a_told_story_takes_the_draft_that_it_left_behind(party, ended):
    prepare(party)
    party.post(1, "draft", slot=draft_slot(party, 1), text=SECRET)
    party.play_until(lambda state: state.turn and state.turn.storyteller == 1)
    if ended:
        party.do(0, host_clock.finish)
    assert Draft.objects.filter(body=SECRET).exists()
    erase(party)
    assert not is_shown(party)


def test_the_draft_of_another_story_stays(party):
    party.move(0, "tell", text=SECRET)
    slot, key = draft_slot(party, 0), record(party, 0)
    party.post(0, "draft", slot=slot, text="The next one", recording=key)
    erase(party, 0)
    kept = {"slot": slot, "title": "", "text": "The next one", "recording": key}
    assert party.get(0, "draft/").json() == kept


@pytest.mark.slow
def test_erased_words_leave_the_caches_and_sqlites_files(committed):
    def is_on_disk():
        name = Path(connection.settings_dict["NAME"])
        return any(SECRET.encode() in f.read_bytes() for f in name.parent.glob(f"{name.name}*"))

    def is_cached():
        game, ids = committed.game, frozenset(committed.view(1).texts)
        return SECRET in str(stored.stored_words(game.slug, revision, ids))

    prepare(committed, f"{SECRET}. " * 150)  # longer than a page of the database
    committed.post(1, "draft", slot=draft_slot(committed, 1), text=SECRET)
    revision = committed.game.revision
    assert is_shown(committed)
    assert is_cached()
    assert is_on_disk() or connection.vendor != "sqlite"
    erase(committed)
    assert rendering.render_region.cache_info().currsize == 0
    assert not is_cached()
    assert not is_on_disk()


@pytest.mark.slow
def test_a_file_that_cannot_be_deleted_is_owned_up_to_and_tried_again(committed):
    key = tell(committed, 1, move="prepare")
    make_old(f"{key}.mp3")
    with read_only_folder():
        page = words(erase(committed))
        housekeeping.clean_up()
    assert "could not be deleted from the site’s disk yet" in page
    assert "It is erased" not in page
    assert Text.objects.get().erased
    assert committed.get(1, f"recordings/{key}.mp3").status_code == 404
    assert is_stored(key)
    housekeeping.clean_up()
    assert not is_stored(key)


@pytest.mark.slow
def test_deleting_an_account_owns_up_to_a_file_that_stays(committed):
    make_old(f"{(key := record(committed, 1))}.mp3")
    with read_only_folder():
        url = reverse("delete_account")
        page = committed.client(1).post(url, {"understood": "on"}, follow=True)
    assert "could not be deleted from the site’s disk yet" in words(page)
    housekeeping.clean_up()
    assert not is_stored(key)


def test_the_page_says_erased_when_the_file_is_gone(committed):
    key = tell(committed, 1, move="prepare")
    assert "It is erased" in words(erase(committed))
    assert not is_stored(key)


def test_only_old_files_without_rows_are_swept_away(party):
    storage, key = recordings_storage(), record(party, 1)
    names = [f"{key}.mp3", *(storage.save(n, ContentFile(b"ID3")) for n in ("old.mp3", "new.mp3"))]
    make_old(names[0])
    make_old(names[1])
    recordings.forget_stray_files()
    assert [storage.exists(name) for name in names] == [True, False, True]


def test_no_file_is_swept_away_beside_an_empty_database(db):
    make_old(name := recordings_storage().save("waiting.mp3", ContentFile(b"ID3")))
    recordings.forget_stray_files()
    assert recordings_storage().exists(name)


def test_a_chore_that_fails_does_not_stop_the_next(monkeypatch, caplog):
    done = []
    monkeypatch.setattr(housekeeping, "CHORES", (lambda: 1 / 0, lambda: done.append("next")))
    housekeeping.clean_up()
    assert done == ["next"]
    assert "ZeroDivisionError" in caplog.text
