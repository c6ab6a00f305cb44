"""The host's live page, the shared screen, and who may see what."""

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from accounts.models import User
from lobby.events.models import Event
from lobby.games.models import Game, Message, Recording, Text
from tests.site.catalogue import all_rows
from tests.support.events import Crowd, settings_for
from tests.support.tables import Party, client_of, person, words


def screen(crowd):
    return Client().get(f"/events/screen/{crowd.event.screen_link}/")


def test_the_page_says_who_is_stuck(clock):
    crowd = Crowd()
    slow, quick = crowd.parties
    clock.jump(minutes=2)
    quick.step()
    page = words(crowd.host.get(crowd.url)).replace("\xa0", " ")
    assert f"Waiting 2 minutes for {slow.users[0].name}." in page
    assert (page.count("Waiting 2"), page.count("Round 1 · Begin")) == (1, 2)


def test_each_control_acts_at_every_table():
    crowd = Crowd()
    parties = crowd.parties
    assert "Done at 2 tables" in words(crowd.post("steer", do="pause"))
    assert [party.game.paused for party in parties] == [True, True]
    crowd.post("steer", do="resume"), crowd.post("steer", do="last_turn")
    assert [(p.game.paused, p.state.last_turn) for p in parties] == [(False, True)] * 2
    crowd.post("message", message="<b>Two</b> minutes, 100%s")
    for page in (parties[0].get(1), parties[1].get(0), screen(crowd)):
        assert "&lt;b&gt;Two&lt;/b&gt; minutes, 100%s" in page.text
    crowd.post("steer", do="finish")
    assert [party.game.is_finished for party in parties] == [True, True]


def test_moving_on_spares_a_table_that_has_got_further_than_the_host_saw():
    crowd = Crowd()
    slow, quick = crowd.parties
    stages = [f"{party.id}:{party.view(None).timer}" for party in (slow, quick)]
    assert all(stage in crowd.host.get(crowd.url).text for stage in stages)
    quick.step()
    assert "Done at 1 table." in words(crowd.post("steer", do="move_on", stage=stages))
    assert (slow.state.round.active, quick.state.round.active) == (1, 0)


def test_the_screen_shows_the_code_then_progress_then_winners():
    crowd = Crowd(people=2, start=False)
    assert crowd.event.code in words(screen(crowd))
    crowd.start()
    assert "Round 1" in words(screen(crowd))
    [party] = crowd.parties
    party.play_out()
    assert f"{party.users[party.state.winners[0]].name} wins!" in words(screen(crowd))
    old = crowd.event.screen_link
    crowd.post("manage", do="new_screen_link")
    assert Client().get(f"/events/screen/{old}/").status_code == 404


@pytest.mark.parametrize("kind", ["factum", "storiez"])
def test_neither_page_holds_a_card_a_story_or_who_has_voted(kind):
    crowd = Crowd(kind, 5, table_size=5)
    [party] = crowd.parties
    while len(party.state.history) < 2:
        party.step()
        pages = crowd.host.get(crowd.url).text + screen(crowd).text
        assert ("Tale-" in pages, "/cards/" in pages) == (False, False)
        assert getattr(party.state, "stage", "") != "ballot" or "awaited" not in pages


def test_only_the_host_opens_or_posts_to_the_hosts_pages():
    crowd = Crowd()
    routes = get_resolver("lobby.events.urls").url_patterns[-1].url_patterns
    own = {"", "my-table/", "leave/", "seat/"}
    paths = [crowd.url + str(route.pattern) for route in routes if str(route.pattern) not in own]
    clients = [client_of(crowd.users[0]), client_of(person()), Client()]
    before, fields = all_rows(), {"do": "erase", "message": "x", "sitting": 1}
    for client in clients:
        for path in paths:
            for page in (client.get(path), client.post(path, fields)):
                assert page.status_code in (302, 404, 405)
    assert all_rows() == before
    assert "Pupil" not in clients[1].get(crowd.url, follow=True).text


def test_no_table_or_seat_can_be_taken_out_of_the_event():
    crowd = Crowd(people=4)
    [party] = crowd.parties
    for path in ("hand-on/", "return-link/"):
        assert path not in crowd.host.get(f"{party.url}options/").text
        assert crowd.host.post(party.url + path, {"seat": party.seat(0).pk}).status_code == 409


def test_one_paused_table_leaves_both_buttons_and_a_pause_makes_no_one_stuck(clock):
    crowd = Crowd()
    crowd.host.post(f"{crowd.parties[0].url}pause/")
    assert "Resume Pause the clocks" in words(crowd.host.get(crowd.url))
    crowd.post("steer", do="pause"), clock.jump(minutes=4)
    assert "Waiting" not in words(crowd.post("steer", do="resume"))


def test_the_chat_and_recording_can_be_turned_off_in_mid_game():
    crowd = Crowd(people=2)
    [party] = crowd.parties
    assert 'id="recorder"' in party.get(0).text
    crowd.post("settings", **settings_for("storiez", has_chat="", has_recording=""))
    assert 'id="recorder"' not in party.get(0).text
    assert "chat is turned off" in words(party.get(0))
    assert party.post(0, "say", message="Psst").status_code == 409
    sound = {"sound": SimpleUploadedFile("a.webm", b"x"), "slot": "announce-1.0"}
    assert party.post(0, "recordings", **sound).text == "Recording is turned off at this table."
    assert not Message.objects.filter(body="Psst").exists()


def test_erasing_leaves_nothing_but_the_people_who_have_more(django_capture_on_commit_callbacks):
    crowd, elsewhere = Crowd(people=4), person("Zed", email=None)
    kept = Party("storiez", [elsewhere, crowd.users[0]])
    [party] = crowd.parties
    party.play_until(lambda state: state.history)
    sound = Recording.objects.create(seat=party.seat(0), seconds=1, file=ContentFile(b"x", "a.mp3"))
    with django_capture_on_commit_callbacks(execute=True):
        crowd.post("manage", do="erase")
    assert list(Game.objects.all()) == [kept.game]
    assert (Event.objects.count(), Text.objects.count(), sound.is_missing) == (0, 0, True)
    assert set(User.objects.all()) == {crowd.host_user, elsewhere, crowd.users[0]}
