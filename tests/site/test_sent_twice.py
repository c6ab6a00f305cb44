"""Every form on the site, sent twice, acts once and lands where one press would."""

import re
from copy import deepcopy

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from config.models import FormReceipt
from lobby.games.models import Game
from tests.support.entrance import user_of
from tests.support.tables import Party, client_of, person

from .catalogue import FORMS, all_rows

NOT_IN_THE_CATALOGUE = {
    # Sent by a script, with no form. Each has its own test of a retry.
    "upload_recording", "push_subscribe", "push_unsubscribe",
    "deck_parts", "deck_imports", "deck_progress", "contribute_parts", "contribute_imports",
    # Nothing on the site leads to these pages of allauth's.
    "account_request_reauthentication_code", "account_confirm_reauthentication_code",
    "account_email_verification_sent",
}  # fmt: skip


def token_for(client):
    """A CSRF token, as each loading of a page has one of its own."""
    page = client.get("/")
    return {"csrfmiddlewaretoken": re.search(r'middlewaretoken" value="(\w+)"', page.text)[1]}


def browser_with(cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies = deepcopy(cookies)
    return client


def landing(response):
    return response.status_code, response.get("Location")


@pytest.mark.parametrize("name", FORMS)
def test_a_form_that_is_sent_twice_acts_once(name, smtp):
    form = FORMS[name](smtp)
    fields = form.fields | token_for(form.client)
    first, second = browser_with(form.client.cookies), browser_with(form.client.cookies)
    before = all_rows()
    answer = first.post(form.path, fields)
    once = all_rows()
    assert answer.status_code < 400
    assert (once != before) is form.writes

    # The second press leaves either before the first is answered, or with its new cookies.
    for browser in (second, first):
        assert landing(browser.post(form.path, fields)) == landing(answer)
        assert all_rows() == once
    assert user_of(second) == user_of(first)


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            if pattern.namespace != "admin":
                yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif pattern.name:
            yield pattern.name, prefix + str(pattern.pattern)


def test_the_catalogue_has_every_route_that_takes_a_form():
    user, asked = person(), set()
    for name, route in routes(get_resolver().url_patterns):
        if (
            name in FORMS
            or name in NOT_IN_THE_CATALOGUE
            or "(?P" in route
            or route.startswith("admin/")
        ):
            continue
        path = "/" + re.sub(r"<.*?>", "1", route)
        assert client_of(user).post(path).status_code == 405, f"Add {name} to the catalogue."
        asked.add(name)
    assert {"table", "home", "rules"} <= asked


def test_a_boards_form_acts_once_for_each_version_of_the_page():
    party = Party(start=False)
    client = party.client(0)
    token_for(client)
    for key in ("v4", "v4", "v5"):
        client.post(f"{party.url}add-bot/", {"key": key}, headers={"HX-Request": "true"})
    assert party.game.seats.filter(is_bot=True).count() == 2


def test_a_form_is_meant_anew_after_another_form_a_new_page_or_ten_minutes(clock, smtp):
    form = FORMS["create"](smtp)
    fields = form.fields | token_for(form.client)

    def tables_after(**changes):
        form.client.post(form.path, fields | changes)
        return Game.objects.count()

    assert [tables_after(), tables_after(), tables_after(name="B"), tables_after()] == [1, 1, 2, 3]
    clock.jump(minutes=10)
    assert [tables_after(), tables_after(**token_for(form.client))] == [4, 5]


def test_another_browser_is_not_signed_in_by_a_copy_of_the_form(smtp):
    form, stranger = FORMS["account_login"](smtp), Client(enforce_csrf_checks=True)
    fields = form.fields | token_for(form.client)
    token_for(stranger)
    form.client.post(form.path, fields)
    assert stranger.post(form.path, fields).status_code == 403
    assert user_of(stranger) is None


def test_a_receipt_holds_nothing_readable(smtp):
    form = FORMS["move"](smtp)
    refused = form.fields | token_for(form.client) | {"step": "0", "text": "The marmalade"}
    assert "The marmalade" in form.client.post(form.path, refused).text
    assert b"marmalade" not in bytes(FormReceipt.objects.get().answer)


def test_a_wrong_code_that_is_sent_twice_costs_one_try(smtp):
    form = FORMS["account_confirm_login_code"](smtp)
    for _try in range(2):
        wrong = {"code": "WRONG"} | token_for(form.client)
        for _tap in range(2):
            form.client.post(form.path, wrong)
    form.client.post(form.path, form.fields)
    assert user_of(form.client)


def test_a_press_whose_process_died_is_made_again(clock, smtp):
    form = FORMS["create"](smtp)
    fields = form.fields | token_for(form.client)
    form.client.post(form.path, fields)
    Game.objects.all().delete()
    FormReceipt.objects.update(answer=None, expires_at=timezone.now())
    assert form.client.post(form.path, fields).url == Game.objects.get().get_absolute_url()
