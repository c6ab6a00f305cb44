"""A clean form succeeds. With junk in it, it changes no row and gives no 500."""

from copy import deepcopy
from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from lobby.games.actions import host_clock
from tests.site.catalogue import FORMS, all_rows
from tests.support.entrance import PASSWORD, guest_at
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
ACCOUNT_PAGES = [
    "signup", "login", "login/code", "password/reset", "password/set", "confirm-email", "download",
    "inactive", "settings", "email", "holiday", "password/change", "reauthenticate",
    "reauthenticate/code", "reauthenticate/code/confirm", "logout",
]  # fmt: skip
ACTIONS = [
    "admit", "return-link", "hand-on", "remove", "rename", "pause", "resume", "extend", "move-on",
    "last-turn", "ending-time", "finish", "call", "screen", "lock", "add-bot", "start", "cancel",
    "rematch", "report", "hide", "leave", "replace", "resign-for-a-bot", "deck", "go-on-without",
]  # fmt: skip


def outcome(client, path, fields, **options):
    """The answer to a form and the rows after it, which are then put back."""
    cache.clear()  # or the limits would answer in the page's place
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        answer, rows = client.post(path, fields, **options), all_rows()
        transaction.set_rollback(True)
    client.cookies = cookies
    return answer, rows


def spoilt(fields):
    """One field at a time, so that the others let the junk get as far as it can."""
    for name in fields:
        for junk in JUNK + (DATES if name in ("when", "back_on") else []):
            yield name, junk, fields | {name: junk}


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
def test_a_clean_form_succeeds_and_junk_changes_no_row(name, smtp):
    form = FORMS[name](smtp)
    before = all_rows()
    clean, rows = outcome(form.client, form.path, form.fields)
    assert clean.status_code < 400
    assert (rows != before) is form.writes
    for field, junk, fields in spoilt(form.fields):
        answer, rows = outcome(form.client, form.path, fields)
        assert answer.status_code < 500, (field, junk)
        may_pass = field in form.lenient or junk == ""  # a field may be optional
        if not (may_pass and answer.status_code == clean.status_code):
            assert rows == before, (field, junk)


@pytest.mark.slow
def test_the_estimate_of_a_new_table_withstands_junk_and_sets_up_nothing(smtp):
    form = FORMS["create"](smtp)
    before = all_rows()
    for _field, _junk, fields in spoilt(form.fields):
        answer, rows = outcome(form.client, form.path, fields, headers={"HX-Request": "true"})
        assert (answer.status_code, rows) == (200, before)


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("reauthenticate/code", {"email": "new@example.org"}),
        ("reauthenticate/code/confirm", {"code": "x"}),
    ],
)
def test_the_forms_that_no_page_leads_to_withstand_junk(page, fields):
    client = client_of(person(password=PASSWORD))
    for _field, _junk, junk in spoilt(fields):
        assert outcome(client, f"/accounts/{page}/", junk)[0].status_code < 500


@pytest.mark.parametrize("address", ["ana@example.org", "unknown@example.org"])
@pytest.mark.slow
def test_the_form_for_a_mailed_code_withstands_junk(client, address):
    person(email="ana@example.org")
    client.post("/accounts/login/code/", {"email": address})
    for action in ("verify", "resend"):
        for _field, _junk, fields in spoilt({"code": "x", "action": action}):
            assert outcome(client, "/accounts/login/code/confirm/", fields)[0].status_code < 500


@pytest.mark.slow
def test_every_page_of_an_account_answers_a_guest():
    guest = guest_at(Party(start=False))
    for page in ACCOUNT_PAGES:
        assert guest.get(f"/accounts/{page}/").status_code < 500
        assert guest.post(f"/accounts/{page}/").status_code < 500


@pytest.mark.parametrize("status", ["open", "cancelled", "finished"])
@pytest.mark.slow
def test_an_action_at_the_wrong_time_is_answered(status):
    party = Party(start=status == "finished")
    if status == "finished":
        party.do(0, host_clock.finish)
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
