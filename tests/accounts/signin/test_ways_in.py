"""Every way in from a turn mail ends at the move, by the links and forms that the pages offer."""

import re

import pytest
from django.test import Client

from accounts import hooks
from accounts.signin.links import sign_in_link
from lobby.notices.outbox import deliver
from tests.support.entrance import (
    PASSWORD,
    code_in,
    follow,
    last_mail,
    path_of,
    submit,
    user_of,
)
from tests.support.smtp import link_in
from tests.support.tables import Party, client_of, person, words

ANA = "ana@example.org"
NEW = {"password1": "another long one", "password2": "another long one"}


@pytest.fixture
def ana(db):
    return person("Ana", email=ANA, password=PASSWORD, proven_email=ANA)


@pytest.fixture
def move(ana, decks):
    return Party(players=[ana], start=False).url


@pytest.fixture
def page(client, move):
    """Where the turn mail's link leads someone who is signed out."""
    return client.get(move, follow=True)


def code_form(page):
    return submit(follow(page, "Mail me a code instead"), email=ANA)


def reset_link(page, smtp):
    done = submit(follow(page, "Forgot your password?"), email=ANA)
    assert "a link is on its way" in words(done)
    return link_in(last_mail(smtp, ANA))


@pytest.mark.parametrize("in_another_browser", [False, True])
def test_a_forgotten_password(page, move, smtp, in_another_browser):
    browser = Client() if in_another_browser else page.client
    form = browser.get(reset_link(page, smtp), follow=True)
    assert re.findall(r'<button class="primary">([^<]*)', form.text) == ["Save my password"]
    assert path_of(submit(form, **NEW)) == move
    assert user_of(browser).check_password(NEW["password1"])


def test_a_used_reset_link_says_so_and_leads_on(page, move, smtp):
    link = reset_link(page, smtp)
    submit(page.client.get(link, follow=True), **NEW)
    assert path_of(follow(page.client.get(link), "Go on as Ana")) == move
    ended = Client().get(link)
    assert "works once" in words(ended)
    submit(follow(ended, "Mail me a new link"), email=ANA)
    form = ended.client.get(link_in(last_mail(smtp, ANA)), follow=True)
    assert path_of(submit(form, **NEW)) == move


@pytest.mark.parametrize(
    "detour",
    [
        lambda page: follow(page, "Sign up"),
        lambda page: submit(page, login=ANA, password="wrong"),
        lambda page: submit(follow(page, "Forgot your password?"), email=ANA),
        code_form,
    ],
)
def test_the_headers_sign_in_after_a_detour(page, move, detour):
    form = follow(detour(page), "Sign in")
    assert path_of(submit(form, login=ANA, password=PASSWORD)) == move


def test_the_headers_sign_up_and_its_mail(client, move, smtp):
    form = follow(client.get("/accounts/login/?next=/accounts/holiday/"), "Sign up")
    landed = submit(form, name="Ben", email="ben@example.org", password1=PASSWORD)
    assert path_of(landed) == "/accounts/holiday/"
    confirmation = client.get(link_in(last_mail(smtp, "ben@example.org")))
    assert path_of(submit(confirmation)) == "/accounts/holiday/"


def test_an_expired_code(page, move, smtp, clock):
    form = code_form(page)
    code = code_in(last_mail(smtp, ANA))
    clock.jump(minutes=16)
    again = submit(form, code=code)
    assert "That code has expired" in words(again)
    form = submit(again, email=ANA)
    assert path_of(submit(form, code=code_in(last_mail(smtp, ANA)))) == move


def test_three_wrong_codes(page, move, smtp):
    form = code_form(page)
    for _ in range(3):
        form = submit(form, code="BBBB-BBBB")
    assert "After three wrong tries" in words(form)
    assert "wait" not in words(form)
    form = submit(form, email=ANA)
    assert path_of(submit(form, code=code_in(last_mail(smtp, ANA)))) == move


def test_a_waiting_code_blocks_no_other_way_and_still_works(page, move, smtp):
    assert path_of(follow(code_form(page), "Cancel")) == "/accounts/login/"
    again = follow(page.client.get(move, follow=True), "Mail me a code instead")
    form = follow(again, "I have a code already")
    assert path_of(submit(form, code=code_in(last_mail(smtp, ANA)))) == move


@pytest.mark.parametrize("path", ["login", "signup", "login/code", "login/code/confirm"])
def test_someone_who_is_signed_in_is_sent_on(ana, move, path):
    assert client_of(ana).get(f"/accounts/{path}/", {"next": move}).url == move


def test_another_sites_address_is_not_mailed_as_a_destination(client, ana, smtp):
    client.post("/accounts/password/reset/", {"email": ANA, "next": "https://example.com/"})
    deliver()
    assert "next" not in link_in(smtp.mails[0])


def test_signing_in_over_someone_else_rechecks_what_they_have_open(ana, monkeypatch):
    ben, rechecked = person("Ben"), []
    monkeypatch.setattr(hooks.access_changed, "functions", [rechecked.append])
    client_of(ben).post(sign_in_link(ana))
    assert rechecked == [ben]


def test_no_page_of_allauth_is_left_in_its_own_words(ana):
    client = client_of(ana)
    paths = "logout inactive reauthenticate confirm-email password/change password/reset"
    for path in [*paths.split(), "password/reset/done", "password/reset/key/done"]:
        page = client.get(f"/accounts/{path}/")
        assert "site-packages" not in page.templates[0].origin.name
