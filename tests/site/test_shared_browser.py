"""Requests that arrive late, or from a page that was made for someone else."""

from copy import deepcopy

import pytest
from django.test import Client

from lobby.games.models import Draft, Message
from tests.support.entrance import invitation_of, user_of
from tests.support.tables import Party, words

from .catalogue import FORMS, all_rows

SIGN_INS = [
    "invitation", "practice", "account_signup", "account_login", "account_confirm_login_code",
    "account_reset_password_from_key", "account_change_password", "return", "sign_in_by_link",
]  # fmt: skip
HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize("name", SIGN_INS)
@pytest.mark.parametrize("headers", [HTMX, {}])
def test_no_request_that_a_sign_in_has_overtaken_undoes_it(name, headers, smtp):
    invitation = invitation_of(Party(start=False))
    form, late = FORMS[name](smtp), Client()
    form.client.get(invitation)
    late.cookies = deepcopy(form.client.cookies)
    form.client.post(form.path, form.fields)
    user, token = user_of(form.client), form.client.cookies["csrftoken"].value

    form.client.cookies.update(late.get(invitation, headers=headers).cookies)
    assert user is not None
    assert (user_of(form.client), form.client.cookies["csrftoken"].value) == (user, token)


def test_an_answer_from_before_a_sign_in_holds_no_cookie_that_could_arrive_after_it(client):
    first, second = invitation_of(Party(start=False)), invitation_of(Party(start=False))
    assert set(client.get(first).cookies) == {"sessionid", "csrftoken"}
    assert not client.get(second).cookies


def test_a_browser_whose_session_has_ended_gets_a_new_one(client):
    client.cookies["sessionid"] = "long0gone" * 3
    invitation = invitation_of(Party(start=False))
    client.get(invitation)
    assert client.session["return_to"] == invitation


@pytest.mark.parametrize("signed_in", [1, None])
def test_a_page_acts_only_for_the_player_that_it_was_made_for(signed_in):
    party = Party()
    browser = party.client(signed_in) if signed_in else Client()
    made_for = {"X-Page-User": str(party.users[0].pk), **HTMX}
    answers = [
        browser.post(f"{party.url}draft/", {"slot": "story-0", "text": "Ana’s"}, headers=made_for),
        browser.post(f"{party.url}say/", {"message": "Ana’s"}, headers=made_for),
        browser.get(f"{party.url}draft/", headers=made_for),
        browser.get(party.url, headers=made_for),
    ]
    assert {answer.status_code for answer in answers} == {401}
    assert not Draft.objects.exists()
    assert not Message.objects.exists()
    assert party.client(0).get(party.url, headers=made_for).status_code == 200


def test_loading_a_page_changes_no_row():
    party = Party(players=5, slow=True)
    party.post(4, "away")
    party.play_until(lambda state: state.history)
    before = all_rows()
    for page in ("", "options/", "stories/", "chat/", "moderate/", "next/", "draft/"):
        assert party.get(4, page).status_code == 200
    for path in ("/", "/stories/", "/hosting/", "/accounts/holiday/", "/accounts/delete/"):
        assert party.client(4).get(path).status_code == 200
    assert "Since your last visit" in words(party.get(4))
    assert all_rows() == before
