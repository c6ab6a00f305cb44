from io import BytesIO
from random import Random

import av
import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from lobby.games.actions import host_clock, host_seats
from lobby.games.models import Recording, Text, recordings_storage
from lobby.games.stories import recordings, transcode
from lobby.tables.actions import moderation
from tests.support.sounds import PITCH, draft_slot, listen_to, record, recorded, tell, upload
from tests.support.tables import Party, client_of, person


def convert(content):
    return transcode.to_mp3(BytesIO(content))[0]


@pytest.mark.parametrize("layout", ["mono", "stereo"])
@pytest.mark.parametrize("browser", ["chrome", "firefox", "safari"])
def test_what_each_browser_records_becomes_an_mp3_of_the_same_sound(browser, layout):
    mp3 = convert(recorded(browser, layout=layout))
    assert listen_to(mp3) == (pytest.approx(2, abs=0.1), pytest.approx(PITCH, abs=4))
    assert len(mp3) == pytest.approx(2 * 48_000 / 8, rel=0.1)


def test_the_samples_are_as_awkward_as_browsers_make_them():
    with av.open(BytesIO(recorded("chrome"))) as webm:
        assert webm.duration is None
    assert recorded("safari").count(b"moof") > 1


def test_a_video_keeps_its_sound_and_loses_its_picture_and_metadata():
    film = recorded(video=True)
    mp3 = convert(film)
    assert b"Acacia" in film
    assert b"Acacia" not in mp3
    assert listen_to(mp3)[1] == pytest.approx(PITCH, abs=4)


def test_a_tag_that_is_not_text_does_not_cost_the_recording():
    mp3 = convert(recorded().replace(b"Acacia", b"Ac\xff\xfeia"))
    assert listen_to(mp3)[1] == pytest.approx(PITCH, abs=4)


@pytest.mark.parametrize("browser", ["chrome", "firefox", "safari"])
def test_a_recording_that_was_cut_short_keeps_what_there_is(browser):
    whole = recorded(browser, seconds=6)
    seconds, pitch = listen_to(convert(whole[: len(whole) * 6 // 10]))
    assert 2 <= seconds <= 4
    assert pitch == pytest.approx(PITCH, abs=4)


@pytest.mark.slow
def test_three_minutes_are_accepted_and_so_is_a_faint_voice():
    assert transcode.to_mp3(BytesIO(recorded(seconds=181)))[1] == pytest.approx(181, abs=0.1)
    assert listen_to(convert(recorded(loudness=100)))[0] == pytest.approx(2, abs=0.1)


REFUSED = {
    "empty": (lambda: b"", "could not be read"),
    "text": (lambda: b"Once upon a time", "could not be read"),
    "junk behind a header": (lambda: b"OggS" + Random(1).randbytes(5000), "could not be read"),
    "only a header": (lambda: recorded()[:200], "could not be read"),
    "video with no sound": (lambda: recorded(seconds=0, video=True), "could not be read"),
    "another codec": (lambda: recorded("lossless"), "could not be read"),
    "another container": (lambda: recorded("wave"), "could not be read"),
    "silent": (lambda: recorded(loudness=0), "is silent"),
    "too long": pytest.param(
        lambda: recorded(seconds=190, loudness=0), "up to 3 minutes", marks=pytest.mark.slow
    ),
    "too large": (lambda: recorded() + bytes(10 * 1024 * 1024), "10 MB"),
}


@pytest.mark.parametrize(("content", "reason"), REFUSED.values(), ids=REFUSED)
def test_an_unusable_file_is_refused_with_the_reason(content, reason):
    with pytest.raises(ValidationError, match=reason):
        convert(content())


@pytest.mark.slow
@pytest.mark.parametrize("browser", ["chrome", "firefox", "safari"])
def test_a_damaged_file_is_converted_or_refused_and_never_crashes(browser):
    rng, outcomes = Random(browser), set()
    for _ in range(60):
        damaged = bytearray(recorded(browser, seconds=1))
        for _ in range(rng.randint(1, 6)):
            damaged[rng.randrange(rng.choice([800, len(damaged)]))] = rng.randrange(256)
        try:
            outcomes.add(convert(bytes(damaged))[:3])
        except ValidationError:
            outcomes.add("refused")
    assert outcomes == {b"ID3", "refused"}


@pytest.fixture
def party(decks):
    party = Party()
    party.do(0, host_seats.set_screen, True)
    return party


def hearers(party, key):
    """Everyone who gets this recording, by any route."""
    game, path = party.game, f"recordings/{key}.mp3"
    own = [reverse("my_recording", args=[t.pk]) for t in Text.objects.filter(recording__key=key)]
    clients = {seat: party.client(seat) for seat in range(len(party.users))}
    clients |= {"outsider": client_of(person()), "visitor": Client()}
    routes = [(who, c, url) for who, c in clients.items() for url in (party.url + path, *own)]
    if game.screen_link:
        routes.append(("screen", Client(), game.screen_path + path))
    if game.share_link:
        routes.append(("link", Client(), f"/book/{game.share_link}/{path}"))
    return {who for who, client, url in routes if client.get(url).status_code == 200}


def is_stored(key):
    return recordings_storage().exists(f"{key}.mp3")


def test_a_take_is_its_tellers_alone_until_it_is_told_to_the_table(party):
    key = record(party, 1)
    assert hearers(party, key) == {1}
    party.move(1, "claim_and_tell", card=party.view(1).hand[0], text="Beside it", recording=key)
    assert hearers(party, key) == {0, 1, 2, 3, "screen"}
    page = party.get(2).text
    assert "Beside it" in page
    assert f"{party.url}recordings/{key}.mp3" in page


def test_a_refused_upload_leaves_the_earlier_take_in_the_draft(party):
    key = record(party, 1)
    refusal = upload(party, 1, b"junk")
    assert (refusal.status_code, "could not be read" in refusal.text) == (422, True)
    assert party.get(1, "draft/").json()["recording"] == key
    assert Recording.objects.count() == 1


def test_only_a_player_with_something_to_tell_can_upload(decks):
    party = Party("storiez", 3)
    slot = draft_slot(party, 0)
    assert upload(party, 1, slot=slot).status_code == 422
    assert upload(party, 0, slot="yesterday").status_code == 422
    assert upload(party, 0, slot=slot).status_code == 200


def test_no_one_can_send_or_hear_another_players_take_by_its_key(party):
    key = record(party, 1)
    party.post(2, "draft", slot=draft_slot(party, 2), recording=key)
    sent = party.move(2, "claim_and_tell", card=party.view(2).hand[0], recording=key)
    assert sent.status_code == 409
    assert hearers(party, key) == {1}


def test_a_recording_is_not_served_through_another_table(party):
    key = tell(party)
    other = Party(players=party.users)
    assert party.get(0, f"recordings/{key}.mp3").status_code == 200
    assert other.get(0, f"recordings/{key}.mp3").status_code == 404


@pytest.mark.slow
def test_a_prepared_story_is_heard_by_others_only_once_it_is_told(party):
    tell(party, 0)
    key = tell(party, 1, move="prepare")
    party.post(1, "draft", slot=draft_slot(party, 1), text="An edit", recording=key)
    assert party.get(1, "draft/").json()["recording"] == key
    assert hearers(party, key) == {1}
    party.play_until(lambda state: state.history)
    assert hearers(party, key) == {0, 1, 2, 3, "screen"}


@pytest.mark.slow
def test_a_hidden_recording_is_served_to_no_one(party):
    key = tell(party, 1)
    party.post(1, "draft", slot=draft_slot(party, 1), recording=key)
    assert 1 in hearers(party, key)
    party.do(0, moderation.hide, "text", Text.objects.get().pk)
    assert hearers(party, key) == set()


def test_a_removed_player_hears_only_their_own_story(party):
    mine = tell(party, 1)
    party.play_until(lambda state: state.history)
    theirs = tell(party, 2)
    party.do(0, host_seats.remove, party.seat(1).pk)
    assert 1 in hearers(party, mine)
    assert hearers(party, theirs) == {0, 2, 3, "screen"}


def passage(party, seat):
    while "cover" in party.view(seat).offers:
        party.move(seat, "cover")
    party.move(seat, "turn")
    return tell(party, seat, move="write")


@pytest.mark.slow
def test_a_covered_passage_is_served_to_no_one_until_the_round_is_over(decks):
    party = Party("storiez", 2, options={"themes": False})
    party.do(0, host_seats.set_screen, True)
    first = passage(party, 0)
    assert hearers(party, first) == {0, 1, "screen"}
    second = passage(party, 1)
    party.move(0, "turn")
    party.post(0, "draft", slot=draft_slot(party, 0), recording=first)
    assert hearers(party, first) == set()
    party.play_to("ready")
    assert hearers(party, second) == set()
    party.play_until(lambda state: state.history)
    assert hearers(party, first) == hearers(party, second) == {0, 1, "screen"}


def test_a_player_who_is_catching_up_hears_a_passage_until_they_cover_it(decks):
    party = Party("storiez", 3, slow=True, options={"themes": False})
    first = passage(party, 0)
    passage(party, 1)
    assert hearers(party, first) == {2}
    party.move(2, "cover")
    assert hearers(party, first) == set()


@pytest.mark.slow
def test_a_share_link_plays_a_true_story_only_while_its_teller_agrees(party):
    key = tell(party, 1)
    party.play_until(lambda state: state.history).do(0, host_clock.finish)
    party.post(0, "share", open="yes")
    decide = reverse("decide_story", args=[Text.objects.get(recording__key=key).pk])
    assert "link" not in hearers(party, key)
    party.client(1).post(decide, {"decision": "share"})
    assert "link" in hearers(party, key)
    party.client(1).post(decide, {"decision": "keep"})
    assert "link" not in hearers(party, key)


def test_ranges_are_answered_as_safari_asks_for_them(party):
    url = f"{party.url}recordings/{tell(party)}.mp3"
    whole = party.client(1).get(url)
    mp3, size = whole.content, len(whole.content)
    assert (whole["Content-Type"], whole["Accept-Ranges"]) == ("audio/mpeg", "bytes")
    assert "no-store" in whole["Cache-Control"]
    expected = {
        "bytes=0-1": (206, f"bytes 0-1/{size}", mp3[:2]),
        "bytes=100-": (206, f"bytes 100-{size - 1}/{size}", mp3[100:]),
        "bytes=-10": (206, f"bytes {size - 10}-{size - 1}/{size}", mp3[-10:]),
        "bytes=0-99999999": (206, f"bytes 0-{size - 1}/{size}", mp3),
        f"bytes={size}-": (416, f"bytes */{size}", b""),
        "bytes=-0": (416, f"bytes */{size}", b""),
        "bytes=0-1,5-6": (200, None, mp3),
        "pages=1-2": (200, None, mp3),
    }
    for asked, answer in expected.items():
        got = party.client(1).get(url, headers={"Range": asked})
        assert (got.status_code, got.get("Content-Range"), got.content) == answer, asked
        assert got["Content-Length"] == str(len(got.content))


def test_erasing_a_story_removes_its_file_and_the_takes_before_it(
    party, django_capture_on_commit_callbacks
):
    someone_elses, first_take = record(party, 2), record(party, 1)
    key = tell(party, 1)
    assert is_stored(key)
    with django_capture_on_commit_callbacks(execute=True):
        url = reverse("decide_story", args=[Text.objects.get().pk])
        party.client(1).post(url, {"decision": "erase"})
    assert [is_stored(k) for k in (key, first_take, someone_elses)] == [False, False, True]
    assert hearers(party, key) == set()


@pytest.mark.slow
def test_deleting_an_account_removes_all_of_its_files(party, django_capture_on_commit_callbacks):
    keys = [tell(party, 1), record(party, 1), record(party, 1), record(party, 2)]
    with django_capture_on_commit_callbacks(execute=True):
        party.client(1).post(reverse("delete_account"), {"understood": "on"})
    assert [is_stored(key) for key in keys] == [False, False, False, True]


def test_only_takes_that_no_story_or_draft_holds_are_cleared_away(
    clock, party, django_capture_on_commit_callbacks
):
    keys = [tell(party, 0), record(party, 1), record(party, 1)]
    clock.jump(hours=2)
    keys += [record(party, 2), record(party, 2)]
    with django_capture_on_commit_callbacks(execute=True):
        recordings.forget_unused()
    assert [is_stored(key) for key in keys] == [True, False, True, True, True]
