"""Uploads that are repeated, overtaken, crowded or without room."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from threading import BoundedSemaphore, Event

import pytest
from django.db import connection, connections

from accounts import limits
from lobby.games.models import Draft, Recording, recordings_storage
from lobby.games.stories import transcode, transcode_queue
from tests.support.processes import wait_until
from tests.support.sounds import draft_slot, record, recorded, tell, upload
from tests.support.tables import Party


@pytest.fixture
def party(decks):
    return Party()


@pytest.fixture
def two_an_hour(clock, monkeypatch):
    monkeypatch.setattr(limits, "RECORDINGS", replace(limits.RECORDINGS, most=2))


def files():
    storage = recordings_storage()
    return set(storage.listdir("")[1]) if storage.exists("") else set()


def while_converting(monkeypatch, happen):
    convert = transcode_queue.to_mp3

    def overtaken(sound):
        monkeypatch.setattr(transcode_queue, "to_mp3", convert)
        happen()
        return convert(sound)

    monkeypatch.setattr(transcode_queue, "to_mp3", overtaken)


def test_a_take_that_is_sent_again_is_stored_and_counted_once(two_an_hour, party, monkeypatch):
    before, keys = files(), set()
    while_converting(monkeypatch, lambda: keys.add(upload(party, 1, take="a").json()["recording"]))
    keys |= {upload(party, 1, take="a").json()["recording"] for _ in range(3)}
    assert len(keys) == Recording.objects.count() == len(files() - before) == 1
    assert [upload(party, 1, take=take).status_code for take in "bca"] == [200, 429, 200]


def test_takes_of_one_name_are_apart_if_their_sound_or_teller_differs(party):
    sent = [(1, recorded(seconds=1)), (1, recorded()), (2, recorded())]
    keys = {upload(party, seat, sound, take="a").json()["recording"] for seat, sound in sent}
    assert len(keys) == 3


def test_unusable_uploads_count(two_an_hour, party):
    assert [upload(party, 1, b"junk").status_code for _ in range(3)] == [422, 422, 429]


def test_an_upload_that_the_game_overtakes_leaves_the_next_draft_alone(party, monkeypatch):
    def move_on():
        party.move(1, "claim_and_tell", card=party.view(1).hand[0], text="Typed instead")
        party.post(1, "draft", slot=draft_slot(party, 1), text="The next one")

    while_converting(monkeypatch, move_on)
    answer = upload(party, 1)
    assert (answer.status_code, "X-Too-Late" in answer) == (422, True)
    assert Draft.objects.get().body == "The next one"
    assert not Recording.objects.exists()


@pytest.mark.parametrize(
    ("code", "reason"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "could not write")]
)
def test_a_disk_that_takes_no_more_is_named_and_costs_nothing(
    two_an_hour, party, monkeypatch, code, reason
):
    def fail(handle):
        raise OSError(code, os.strerror(code))

    key, before = record(party, 1), files()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        answer = upload(party, 1, take="a")
    assert (answer.status_code, reason in answer.text) == (507, True)
    assert files() == before
    assert party.get(1, "draft/").json()["recording"] == key
    assert upload(party, 1, take="a").status_code == 200


def test_a_full_queue_asks_for_the_take_again_later(two_an_hour, party, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(transcode_queue, "places", BoundedSemaphore(0))
        answers = [upload(party, 1) for _ in range(3)]
    assert {(answer.status_code, answer["Retry-After"]) for answer in answers} == {(503, "10")}
    assert upload(party, 1).status_code == 200


def test_uploads_wait_their_turn_with_no_database_connection(transactional_db, monkeypatch):
    go, converting, waiting = Event(), [], []

    def convert(sound):
        converting.append(sound)
        go.wait(30)

    def request():
        Recording.objects.exists()
        waiting.append(connections[connection.alias])
        transcode_queue.to_mp3(BytesIO())

    monkeypatch.setattr(transcode, "to_mp3", convert)
    with ThreadPoolExecutor(20) as threads:
        requests = [threads.submit(request) for _ in range(20)]
        try:
            wait_until(lambda: len(waiting) == 20 and not any(c.connection for c in waiting), 20)
            wait_until(lambda: len(converting) == transcode_queue.CONVERTERS, 20)
        finally:
            go.set()
    assert [request.exception() for request in requests] == [None] * 20
    assert len(converting) == 20


def test_a_take_that_missed_its_deadline_is_given_back_to_its_teller_alone(clock, decks):
    party = Party("storiez", 2, options={"themes": False})
    party.move(0, "turn")
    rehearsal, key = record(party, 0), record(party, 0)
    clock.run_out(party.game)
    asked = [(0, key), (1, key), (0, rehearsal)]
    answers = [party.get(seat, f"recordings/{k}.mp3?unsent").status_code for seat, k in asked]
    assert answers == [200, 404, 404]


def test_a_take_that_was_told_is_not_given_back_as_unsent(party):
    key = tell(party, 1)
    party.post(1, "draft", slot=draft_slot(party, 1), recording=key)
    assert party.get(1, f"recordings/{key}.mp3?unsent").status_code == 404
