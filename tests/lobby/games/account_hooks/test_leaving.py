"""Downloading and deleting an account."""

import pytest
from django.apps import apps
from django.core import serializers

from accounts.models import User
from lobby.games.actions import player
from lobby.games.models import Draft, Game, Text
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")


def delete(party, seat):
    response = party.client(seat).post("/accounts/delete/", {"understood": "on"})
    assert response.status_code == 302
    assert not User.objects.filter(pk=party.users[seat].pk).exists()


def whole_database():
    rows = (row for model in apps.get_models() for row in model.objects.all())
    return serializers.serialize("json", rows, ensure_ascii=False)


def test_the_vote_resolves_at_once_when_the_last_awaited_voter_deletes_their_account():
    party = Party(players=5, slow=True).play_to("ballot")
    *others, last = party.awaited
    for seat in others:
        party.step(seat)
    delete(party, last)
    tally = party.state.history[1].tally
    assert tally.new + tally.reigning == len(others)


@pytest.mark.slow
def test_a_game_goes_on_when_its_host_who_holds_the_best_story_deletes_their_account(clock, smtp):
    party = Party(players=5, slow=True, options={"target": 7})
    party.play_until(lambda state: len(state.history) == 2)
    holder, scores = party.state.title.teller, party.state.scores
    host, reader = party.users[holder], (holder + 1) % 5
    User.objects.filter(pk=host.pk).update(name="Wilhelmina")
    Game.objects.update(host=host)
    party.do(holder, player.say, "My own chatter")
    Draft.objects.create(seat=party.seat(holder), slot="story-1", body="My own draft")
    theirs = ["Wilhelmina", host.email, "My own chatter", "My own draft"]
    theirs += party.seat(holder).texts.values_list("body", flat=True)
    assert all(secret in whole_database() for secret in theirs)

    delete(party, holder)
    assert [secret for secret in theirs if secret in whole_database()] == []
    assert party.state.scores == scores
    assert party.game.host in party.users
    assert "A former player" in words(party.get(reader))
    party.play_to("ballot")
    assert party.get(party.awaited[0]).status_code == 200
    assert holder not in party.play_out().state.winners
    for path in ("", "stories/", "record.json"):
        assert party.get(reader, path).status_code == 200
    clock.run(hours=1)
    assert smtp.mails
    assert smtp.to(host) == []


@pytest.mark.parametrize("stage", ["theme", "passage", "lists"])
def test_storiez_goes_on_when_the_awaited_player_deletes_their_account(stage):
    party = Party("storiez", 3, slow=True).play_to(stage)
    leaver = party.awaited[0]
    delete(party, leaver)
    party.play_until(lambda state: state.history)
    assert party.get((leaver + 1) % 3, "stories/").status_code == 200


def test_deletion_hands_on_a_gathering_table_cancels_an_empty_one_and_keeps_a_finished_one():
    finished = Party(options={"target": 5}).play_out()
    gathering = Party(players=finished.users, start=False)
    alone = Party(players=finished.users[:1], start=False)
    before = finished.state
    delete(finished, 0)
    assert (gathering.game.host, gathering.game.seats.count()) == (finished.users[1], 3)
    assert alone.game.status == Game.Status.CANCELLED
    assert finished.state == before
    assert finished.get(1).status_code == 200


def test_stories_are_erased_even_from_a_game_that_is_broken():
    party = Party(slow=True).play_to("judge")
    teller = party.state.turn.storyteller
    Game.objects.update(state={"format": 1})
    delete(party, teller)
    assert list(Text.objects.values_list("body", "erased")) == [("", True)]


def test_deletion_takes_the_mail_queued_for_an_address_that_was_never_confirmed(smtp):
    party = Party(slow=True, start=False)
    party.users.append(person(email=None))
    party.client(4).post(party.game.invitation_url, {"name": "Guest", "email": "next@example.org"})
    assert whole_database().count("next@example.org") > 1
    delete(party, 4)
    assert "next@example.org" not in whole_database()


def test_nothing_is_deleted_without_the_tick():
    user = person()
    client_of(user).get("/accounts/delete/")
    client_of(user).post("/accounts/delete/", {})
    assert User.objects.filter(pk=user.pk).exists()


def test_the_download_holds_my_account_stories_and_chat_and_no_one_elses():
    party = Party(slow=True).play_until(lambda state: len(state.history) == 2)
    me, other = (turn.storyteller for turn in party.state.history)
    party.do(me, player.say, "Mine 🦊")
    party.do(other, player.say, "Theirs")
    response = party.client(me).get("/accounts/download/")
    (table,) = response.json()["tables"]
    assert response.json()["account"]["addresses"] == [party.users[me].email]
    assert [story["body"] for story in table["stories"]] == [party.seat(me).texts.get().body]
    assert [message["body"] for message in table["messages"]] == ["Mine 🦊"]
    for secret in (party.seat(other).texts.get().body, party.users[other].email, "password"):
        assert secret not in response.text


@pytest.mark.slow
def test_the_download_is_no_way_to_read_a_covered_passage():
    party = Party("storiez", 2, slow=True).play_to("lists")
    passage = party.state.round.pile[0]
    body, client = Text.objects.get(pk=passage.text).body, party.client(passage.seat)
    assert body not in client.get("/accounts/download/").text
    party.play_until(lambda state: state.history)
    assert body in client.get("/accounts/download/").text


def test_others_pages_lose_the_story_of_a_deleted_account_at_a_table_that_is_put_off(monkeypatch):
    party = Party(players=5)
    party.move(1, "claim_and_tell", card=party.view(1).hand[0], text="The marmalade")
    party.post(1, "say", message="The jam")
    assert "The marmalade" in party.get(2).text
    version = party.game.version_for(2)
    with monkeypatch.context() as broken:
        broken.setattr("lobby.games.transaction.submit.save", lambda table: 1 / 0)
        delete(party, 1)
    assert party.game.fault
    assert party.game.version_for(2) > version
    for gone in ("The marmalade", "The jam", "Ben"):
        assert gone not in party.get(2).text
