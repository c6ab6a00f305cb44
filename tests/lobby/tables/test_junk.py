"""No request to the accounts' or the tables' pages gives a 500, whatever it holds."""

from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from lobby.decks.models import Deck
from lobby.games import steering
from tests.support.entrance import PASSWORD, guest_at, invitation_of
from tests.support.tables import Party, client_of, person

JUNK = [
    "",
    "a\0b",
    "9" * 30,
    "-1",
    "x" * 5000,
    "<'\"%s🦊\u202e\r\n²",
    "http://[",
    "a" * 300 + "@b.org",
]
DATES = ["0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "9999-12-31"]
ACTIONS = [
    "admit", "return-link", "hand-on", "remove", "rename", "pause", "resume", "extend", "move-on",
    "last-turn", "ending-time", "finish", "call", "screen", "lock", "add-bot", "start", "cancel",
    "rematch", "report", "hide", "leave",
]  # fmt: skip


def assert_withstands(client, path, fields):
    """Spoils one field at a time, so that the others let the junk get as far as it can."""
    for name in fields:
        for junk in JUNK + (DATES if name in ("when", "back_on") else []):
            cache.clear()  # or the limits would answer in the page's place
            cookies = {key: cookie.value for key, cookie in client.cookies.items()}
            with transaction.atomic():
                assert client.post(path, fields | {name: junk}).status_code < 500
                transaction.set_rollback(True)
            client.cookies.clear()
            client.cookies.load(cookies)


NEW = {"email": "new@example.org"}
HOURS = {"digest_time": "09:00", "quiet_from": "22:00", "quiet_until": "08:00"}
SIGNED_OUT = {
    "signup": {"name": "A", "password1": PASSWORD, "time_zone": "UTC", "next": "/", **NEW},
    "login": {"login": "ana@example.org", "password": PASSWORD, "next": "/"},
    "login/code": {"email": "ana@example.org", "next": "/"},
    "password/reset": {"email": "ana@example.org", "next": "/"},
}
SIGNED_IN = {
    "settings": {"name": "A", "time_zone": "UTC", "mail_mode": "every", **HOURS},
    "email": NEW,
    "holiday": {"back_on": ""},
    "password/change": {"oldpassword": PASSWORD, "password1": "x", "password2": "x"},
    "reauthenticate": {"password": PASSWORD},
    "reauthenticate/code": NEW,
    "reauthenticate/code/confirm": {"code": "x"},
    "logout": {"next": "/"},
}


@pytest.mark.parametrize("page", [*SIGNED_OUT, *SIGNED_IN])
def test_the_accounts_forms_withstand_junk(page):
    ana = person(email="ana@example.org", password=PASSWORD)
    client = client_of(ana) if page in SIGNED_IN else Client()
    assert_withstands(client, f"/accounts/{page}/", (SIGNED_OUT | SIGNED_IN)[page])


@pytest.mark.parametrize("address", ["ana@example.org", "unknown@example.org"])
def test_the_form_for_a_mailed_code_withstands_junk(client, address):
    person(email="ana@example.org")
    client.post("/accounts/login/code/", {"email": address})
    for action in ("verify", "resend"):
        assert_withstands(client, "/accounts/login/code/confirm/", {"code": "x", "action": action})


def test_every_page_of_an_account_answers_a_guest():
    guest = guest_at(Party(start=False))
    for page in [*SIGNED_OUT, "password/set", "confirm-email", "download", "inactive", *SIGNED_IN]:
        assert guest.get(f"/accounts/{page}/").status_code < 500
        assert guest.post(f"/accounts/{page}/").status_code < 500


def test_the_invitation_withstands_junk(settings):
    settings.HAS_SMTP = True
    path = invitation_of(Party(start=False, slow=True))
    assert_withstands(Client(), path, {"name": "A", "time_zone": "UTC", "key": "k", **NEW})
    assert_withstands(client_of(person()), path, {"mail_mode": "every"})


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_setting_up_a_table_withstands_junk(headers):
    client = Client(headers=headers)
    client.force_login(person())
    fields = {"pace": "live", "minutes": 5, "hours": 24, "live_limit": 40, "max_seats": 4}
    fields |= {"deck": Deck.objects.get(game="factum").pk, "ending": "target", "target": 15}
    assert_withstands(client, "/new/factum/", fields | {"name": "A", "call_url": ""})


def test_the_hosts_forms_withstand_junk():
    party = Party(players=5)
    seat = {"seat": party.seat(1).pk}
    for action, fields in {
        **dict.fromkeys(["admit", "return-link", "hand-on", "remove"], seat),
        "rename": seat | {"name": "A"},
        "pace": {"pace": "live", "minutes": 3, "hours": 24},
        "move-on": {"step": ""},
        "extend": {"key": ""},
        "ending-time": {"when": ""},
        "call": {"call_url": ""},
        "report": {"what": "name", "id": party.seat(1).pk, "reason": ""},
        "hide": {"what": "text", "id": 1},
    }.items():
        assert_withstands(party.client(0), f"{party.url}{action}/", fields)
    gathering = Party(start=False)
    assert_withstands(gathering.client(0), f"{gathering.url}start/", {"first": ""})


@pytest.mark.parametrize("status", ["open", "cancelled", "finished"])
def test_an_action_at_the_wrong_time_is_answered(status):
    party = Party(start=status == "finished")
    if status == "finished":
        party.do(0, steering.finish)
    elif status == "cancelled":
        party.post(0, "cancel")
    for page in ("options/", "moderate/"):
        assert party.get(0, page).status_code == 200
    assert party.client(0).get("/hosting/").status_code == 200
    for action in ACTIONS:
        with transaction.atomic():
            page = party.post(0, action, seat=party.seat(1).pk, name="A", what="text", id=1)
            assert page.status_code < 500
            transaction.set_rollback(True)


@pytest.mark.parametrize(
    "path",
    [
        "/join/{}/", "/join/?code={}", "/new/{}/", "/new/factum/?preset={}", "/screen/{}/",
        "/?page={}", "/tables/?page={}", "/hosting/?page={}", "/t/{}/options/",
        "/accounts/first-admin/{}/", "/accounts/return/{}/", "/accounts/link/{0}/{0}/",
        "/accounts/link/1/{0}-{0}/", "/accounts/confirm-email/{}/", "/accounts/login/?next={}",
        "/accounts/password/reset/key/{0}-{0}/", "/accounts/password/reset/key/1-{}/",
    ],
)  # fmt: skip
def test_paths_and_queries_withstand_junk(path):
    for client in (Client(), client_of(person())):
        for junk in JUNK:
            assert client.get(path.format(quote(junk, safe=""))).status_code < 500
