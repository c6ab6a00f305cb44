"""Turns in a group's chat app and in a player's own, against a stand-in."""

import json
import logging
import re
from dataclasses import replace

import pytest
from django.test import Client

from accounts.personal_data import delete_account
from config.logs import without_tokens
from lobby.games.actions import host_clock, host_seats
from lobby.games.models import Game
from lobby.games.transaction.submit import submit
from lobby.notices import outbox, reach
from lobby.notices.chat_apps import notices, sending, telegram
from lobby.notices.chat_apps.services import SERVICES
from lobby.notices.models import Notice, Webhook
from tests.support.chat_service import BOT_TOKEN
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("clock", "decks")


def connect(chat, clock, party, service="slack"):
    party.post(0, "chat-app", do="connect", address=chat.address(service))
    [test] = chat.delivered(clock, seconds=1)
    assert "It works" in test
    return party


@pytest.fixture
def party(chat, clock):
    """A slow game of Storiez with a Slack channel, which has been told all there is."""
    party = connect(chat, clock, Party("storiez", 3, slow=True, name="Fridays", start=False))
    party.post(0, "start")
    [told] = chat.delivered(clock)
    assert (
        told
        == f"Fridays\nWaiting for Ana.\nDeadline: Wed 5 Jun, 12:00 UTC\nhttp://127.0.0.1:8000{party.game.chat_path}"
    )
    return party


def next_turn(party):
    active = party.state.round.active
    party.play_until(lambda state: state.round.active != active)


def test_it_says_only_what_is_still_true_and_reminds_and_names_the_winner(chat, clock, party):
    next_turn(party), next_turn(party)
    [told] = chat.delivered(clock)
    assert "Waiting for Cleo." in told
    assert chat.delivered(clock, hours=24) == []
    assert "running short" in chat.delivered(clock, hours=22)[0]
    party.play_out()
    [told] = chat.delivered(clock)
    assert f"won by {party.table.names[party.state.winners[0]]}" in told


@pytest.mark.slow
@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_it_never_holds_a_story_a_card_or_a_secret_move(chat, clock, game):
    people = [
        person(name, quiet_from="00:00", quiet_until="00:00")
        for name in ("Qa", "Qb", "Qc", "Qd", "Qe")
    ]
    party, said = connect(chat, clock, Party(game, people, slow=True, name="Z")), []
    while len(party.state.history) < 3:
        was_secret = getattr(party.state, "stage", "") == "ballot"
        party.step()
        said += (now := chat.delivered(clock))
        submit(party.id)  # a recall's own timer may have run out meanwhile
        if getattr(party.state, "stage", "") == "ballot":
            assert not (was_secret and now)
            assert "Waiting for" not in str(now)
    assert len(said) > 8
    assert "Tale-" not in str(said)
    assert [c.name for c in party.table.cards.values() if c.name in str(said)] == []


def test_nothing_comes_in_the_hosts_night_but_a_test(chat, clock, party):
    clock.jump(hours=11)
    next_turn(party)
    assert chat.delivered(clock) == []
    party.post(0, "chat-app", do=f"test:{Webhook.objects.get().pk}")
    assert ["It works" in text for text in chat.delivered(clock)] == [True]
    assert "Waiting for Ben." in chat.delivered(clock, hours=9)[0]


@pytest.mark.parametrize(
    ("service", "inert"),
    [("slack", "&lt;!channel&gt; *x* [a](b)"), ("discord", r"\<!channel\> \*x\* \[a\](b)")],
)
def test_names_stay_text_and_ping_no_one(chat, clock, service, inert):
    host = person("<!channel> *x* [a](b) @here evil.com")
    party = Party("storiez", [host, person()], slow=True, start=False)
    connect(chat, clock, party, service).post(0, "start")
    clock.jump(minutes=2), outbox.deliver()
    [(_path, sent)] = chat.requests
    assert inert in chat.texts()[0]
    assert not re.search(r"@\w|evil\.com", json.dumps(sent, ensure_ascii=False))
    assert sent.get("allowed_mentions") == {"parse": []} or sent["mrkdwn"] is False


@pytest.mark.parametrize(
    ("headers", "answer", "seconds"),
    [
        ({"Retry-After": "600"}, {}, 600),
        ({}, {"retry_after": 900.5}, 900),
        ({}, {"parameters": {"retry_after": 300}}, 300),
        ({"Retry-After": "nan"}, [], 60),
    ],
)
def test_too_many_requests_is_honoured_by_every_message_to_that_place(
    chat, clock, party, headers, answer, seconds
):
    chat.answers.append((429, headers, answer))
    next_turn(party)
    assert len(chat.delivered(clock)) == 1
    party.post(0, "chat-app", do=f"test:{Webhook.objects.get().pk}")
    assert chat.delivered(clock, seconds=seconds - 1) == []
    [both] = chat.delivered(clock, seconds=2)
    assert ("Waiting for Ben" in both, "It works" in both) == (True, True)


def test_a_passing_fault_is_shown_and_tried_again(chat, clock, party):
    chat.answers.append((503, {}, {}))
    next_turn(party)
    chat.delivered(clock)
    assert "Slack could not be reached" in words(party.get(0, "chat-app/"))
    assert "Waiting for Ben" in chat.delivered(clock)[0]
    assert "It works" in words(party.get(0, "chat-app/"))


@pytest.mark.parametrize(("status", "cause"), [(404, "has refused"), (307, "redirect")])
def test_a_refusal_stops_it_and_its_owner_is_told(chat, clock, party, smtp, status, cause):
    chat.answers.append((status, {"Location": chat.address("discord")}, {}))
    next_turn(party)
    assert len(chat.delivered(clock)) == 1
    assert cause in words(party.get(0, "chat-app/"))
    assert Notice.objects.get(kind=sending.STOPPED).status == "sent"
    next_turn(party)
    assert chat.delivered(clock) == []
    party.post(0, "chat-app", do=f"test:{Webhook.objects.get().pk}")
    chat.delivered(clock)
    assert not Webhook.objects.get().stopped


def test_only_listed_hosts_over_https_are_taken_or_called(chat, clock, party, settings):
    good = chat.address("slack")
    for bad in (
        good.replace("https", "http"),
        good.replace("127.0.0.1", "localhost"),
        good.replace("/services", "@example.org/services"),
        good.replace("/services", "/services/../x"),
        chat.address("ntfy"),
    ):
        assert party.post(0, "chat-app", do="connect", address=bad).context["form"].errors
    settings.WEBHOOK_HOSTS = []
    next_turn(party)
    assert chat.delivered(clock) == []
    assert "no longer allows" in words(party.get(0, "chat-app/"))


def test_the_address_is_in_no_log_outbox_row_download_or_page(chat, clock, party, caplog):
    caplog.set_level(logging.INFO)
    chat.stop()
    next_turn(party)
    chat.delivered(clock)
    party.do(0, host_seats.hand_on, party.seat(1).pk)
    admin = client_of(person(is_staff=True, is_superuser=True))
    pages = [
        party.get(1, "chat-app/"),
        party.client(0).get("/chat-apps/"),
        admin.get("/admin/notices/notice/"),
    ]
    assert "Connected by Ana" in words(pages[0])
    shown = [caplog.text, party.client(0).get("/accounts/download/").text, *(p.text for p in pages)]
    assert "was not sent" in caplog.text
    assert "/services/" not in "".join(shown)
    for url in (chat.address("slack"), chat.address("discord"), f"https://t/bot{BOT_TOKEN}/send"):
        assert "secret" not in without_tokens(f"Failed to parse headers (url={url})")


def test_only_the_host_connects_and_a_removed_one_hears_no_more(chat, clock, party):
    party.post(1, "chat-app", do=f"remove:{Webhook.objects.get().pk}")
    party.do(0, host_seats.hand_on, party.seat(1).pk)
    party.do(1, host_seats.remove, party.seat(0).pk)
    assert chat.delivered(clock) == []
    delete_account(party.users[0])
    assert not Webhook.objects.exists()


def test_a_rematch_keeps_the_channel(chat, clock, party):
    party.do(0, host_clock.finish)
    party.post(1, "rematch")
    assert Game.objects.latest("pk").webhooks.count() == 1


def test_a_players_own_turns_come_by_ntfy_in_one_message(chat, clock):
    gran = person("Gran", email=None)
    client_of(gran).post("/chat-apps/", {"do": "connect", "address": chat.address("ntfy")})
    chat.delivered(clock)
    tables = [Party("storiez", [gran, person()], slow=True, name=name) for name in ("One", "Two")]
    clock.jump(minutes=31), outbox.deliver()
    [(path, sent)] = chat.requests
    assert (path, sent["topic"]) == ("/", "topic")
    assert all(table.game.chat_path in sent["message"] for table in tables)
    assert Client().get(sent["click"]).status_code == 200
    assert reach.is_reachable(gran)


def start_bot(chat, page, kind, chat_id):
    code = re.search(r"t\.me/table_bot\?start(?:group)?=(\w+)", page.text)[1]
    message = {"text": f"/start@table_bot {code}", "chat": {"id": chat_id, "type": kind}}
    chat.updates += [{"update_id": len(chat.updates), "message": message}]
    telegram.pair()


def test_telegram_finds_the_group_and_follows_it_to_a_supergroup(chat, clock):
    party = Party("storiez", 2, slow=True, start=False)
    party.post(0, "chat-app", do="telegram")
    page = party.get(0, "chat-app/")
    start_bot(chat, page, "group", -5)
    start_bot(chat, page, "group", -6)  # the code is spent
    chat.answers.append((400, {}, {"parameters": {"migrate_to_chat_id": -1005}}))
    for _try in range(2):
        clock.jump(seconds=5), outbox.deliver()
    assert [sent["chat_id"] for _path, sent in chat.requests] == ["-5", "-1005"]
    assert chat.requests[0][0] == f"/bot{BOT_TOKEN}/sendMessage"


def test_a_players_own_telegram_is_never_a_group(chat, clock):
    (client := client_of(person())).post("/chat-apps/", {"do": "telegram"})
    page = client.get("/chat-apps/")
    start_bot(chat, page, "group", -5)
    start_bot(chat, page, "private", 7)
    assert Webhook.objects.get().address == "7"


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize("tables", [1, 40])
def test_a_message_keeps_within_its_services_limit_and_keeps_its_link(service, tables):
    long = replace(
        notices.test(Notice()), text="🦊*&" * 3000 if tables == 1 else "語" * 200, path="/t/x/"
    )
    items = [replace(long, thread=str(number)) for number in range(tables)]
    text = sending.message_for(Webhook(service=service, owner=person()), items)
    assert sending.units(text) <= SERVICES[service].longest
    assert service != "ntfy" or len(text.encode()) <= 4096
    assert "http://127.0.0.1:8000/t/x/" in text
