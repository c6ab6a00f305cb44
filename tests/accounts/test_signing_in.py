from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts import first_admin
from accounts.models import SiteRules, User
from lobby.notices.outbox import deliver
from tests.support.entrance import (
    PASSWORD,
    ask_for_address,
    confirm,
    invitation_of,
    mailed_code,
    path_of,
    reset_password,
    send_code,
    sign_in,
    sign_in_by_code,
    sign_up,
    user_of,
)
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.django_db
ANA = "ana@example.org"


def test_sign_up_does_not_wait_for_mail(client, smtp):
    smtp.stop()
    sign_up(client, "Ana@Example.org", "Ana")
    assert (user_of(client).email, user_of(client).email_is_confirmed) == (ANA, False)


def test_the_mailed_link_confirms_the_address(client, smtp):
    sign_up(client, ANA)
    assert smtp.mails == []
    confirm(client, smtp, ANA)
    assert user_of(client).email_is_confirmed


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("Europe/Berlin", "Europe/Berlin"), ("Asia/Calcutta", "Asia/Calcutta"), ("../x", "UTC")],
)
def test_the_time_zone_comes_from_the_browser(client, sent, kept):
    sign_up(client, ANA, time_zone=sent)
    assert user_of(client).time_zone == kept


def test_the_time_zone_can_be_changed():
    client = client_of(person())
    hours = {"digest_time": "09:00", "quiet_from": "22:00", "quiet_until": "08:00"}
    fields = {"name": "Ana", "time_zone": "Asia/Tokyo", "mail_mode": "every", **hours}
    client.post("/accounts/settings/", fields)
    assert user_of(client).time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("name", "accepted"), [("🦊" * 40, True), ("x" * 41, False), ("\u200b \u3164", False)]
)
def test_a_name_is_visible_and_up_to_40_characters(client, name, accepted):
    sign_up(client, ANA, name)
    assert (user_of(client) is not None) == accepted


def test_only_the_right_password_signs_in(client):
    ana = person(email=ANA, password=PASSWORD)
    sign_in(client, ANA, "wrong")
    assert user_of(client) is None
    sign_in(client, ANA.upper())
    assert user_of(client) == ana


@pytest.mark.parametrize(("wrong_tries", "let_in"), [(2, True), (3, False)])
def test_three_wrong_codes_end_the_right_one(client, smtp, wrong_tries, let_in):
    person(email=ANA)
    code = mailed_code(client, smtp, ANA)
    for _ in range(wrong_tries):
        send_code(client, "BBBB-BBBB")
    send_code(client, code)
    assert (user_of(client) is not None) == let_in


@pytest.mark.parametrize(("minutes", "let_in"), [(14, True), (16, False)])
def test_a_code_lasts_15_minutes(client, smtp, clock, minutes, let_in):
    person(email=ANA)
    code = mailed_code(client, smtp, ANA)
    clock.jump(minutes=minutes)
    send_code(client, code)
    assert (user_of(client) is not None) == let_in


def test_a_code_for_an_unknown_address_goes_nowhere(client, smtp):
    page = client.post("/accounts/login/code/", {"email": ANA}, follow=True)
    deliver()
    assert "If there is an account" in words(page)
    assert smtp.mails == []
    send_code(client, "BBBB-BBBB")
    assert user_of(client) is None


def test_a_reset_sets_the_password_and_confirms_the_address(client, smtp):
    ana = person(email=ANA, password="the old one", confirmed=False)
    elsewhere = client_of(ana)
    reset_password(client, smtp, ANA)
    assert user_of(client).check_password(PASSWORD)
    assert user_of(client).email_is_confirmed
    assert user_of(elsewhere) is None


@pytest.mark.parametrize("way", [sign_in_by_code, reset_password])
def test_whoever_signed_up_with_my_address_is_shut_out_when_i_come(smtp, way):
    squatter, me = Client(), Client()
    squatter.post("/accounts/signup/", {"name": "X", "email": ANA, "password1": "not yours 123"})
    assert user_of(squatter)
    way(me, smtp, ANA)
    assert user_of(me).email == ANA
    assert user_of(squatter) is None
    sign_in(squatter, ANA, "not yours 123")
    assert user_of(squatter) is None


def test_a_code_leaves_the_password_of_one_who_confirmed_their_address(client, smtp):
    sign_up(client, ANA)
    confirm(client, smtp, ANA)
    sign_in_by_code(Client(), smtp, ANA)
    assert user_of(client).check_password(PASSWORD)


def test_an_invitation_survives_a_wrong_password_a_sign_up_and_a_confirmation(client, smtp, decks):
    invitation = invitation_of(Party(start=False))
    client.get(invitation)
    sign_in(client, ANA, "wrong")
    assert path_of(sign_up(client, ANA)) == invitation
    assert path_of(confirm(client, smtp, ANA)) == invitation


def test_a_confirmation_in_another_browser_also_leads_to_the_table(client, smtp, decks):
    invitation, other = invitation_of(Party(start=False)), Client()
    client.get(invitation)
    sign_up(client, ANA)
    page, _status = confirm(other, smtp, ANA).redirect_chain[-1]
    assert other.post(page, {"login": ANA, "password": PASSWORD}).url == invitation


def test_a_new_address_replaces_a_confirmed_one_only_once_it_is_confirmed(smtp):
    client = client_of(person(email=ANA))
    ask_for_address(client, "new@example.org")
    assert user_of(client).email == ANA
    confirm(client, smtp, "new@example.org")
    assert [row.email for row in user_of(client).emailaddress_set.all()] == ["new@example.org"]
    assert user_of(client).email == "new@example.org"


def test_mending_a_mistyped_address_does_not_turn_an_account_into_a_guest(client, smtp):
    sign_up(client, "anna@example.org")
    ask_for_address(client, ANA)
    assert user_of(client).email == ANA
    confirm(client, smtp, ANA)
    assert user_of(client).email_is_confirmed


def test_an_address_that_an_account_only_asked_for_opens_nothing_and_blocks_no_one(client, smtp):
    ben = person("Ben")
    ask_for_address(client_of(ben), ANA)
    client.post("/accounts/login/code/", {"email": ANA})
    client.post("/accounts/password/reset/", {"email": ANA})
    deliver()
    assert [mail["Subject"] for mail in smtp.mails] == ["Confirm your address for Storytable"]
    sign_up(client, ANA, "Ana")
    assert (user_of(client).name, user_of(client).email) == ("Ana", ANA)


@pytest.mark.parametrize("confirmed", [True, False])
def test_another_accounts_address_is_refused(client, confirmed):
    person(email=ANA, confirmed=confirmed)
    assert "has an account" in words(ask_for_address(client_of(person()), ANA))
    assert "has an account" in words(sign_up(client, ANA))


def test_an_address_taken_before_its_link_is_opened_is_refused(smtp):
    client = client_of(ben := person("Ben"))
    ask_for_address(client, ANA)
    person(email=ANA, confirmed=False)
    assert "has an account" in words(confirm(client, smtp, ANA))
    assert user_of(client).email == ben.email


def test_an_address_is_mailed_at_most_three_links_an_hour(smtp, clock):
    client = client_of(person())
    pages = [ask_for_address(client, ANA) for _ in range(4)]
    deliver()
    assert len(smtp.to(ANA)) == 3
    assert "mailed this address already" in words(pages[-1])


def test_35_people_behind_one_router_sign_up_within_a_minute(clock):
    for number in range(35):
        sign_up(Client(), f"pupil{number}@example.org")
    assert User.objects.count() == 35


def test_with_sign_up_closed_only_the_invited_sign_up(client, decks):
    party = Party(start=False)
    SiteRules.objects.create(open_signup=False)
    assert "by invitation only" in words(sign_up(client, ANA))
    client.get(invitation_of(party))
    sign_up(client, ANA)
    assert user_of(client).email == ANA


def test_the_first_admin_link_makes_one_admin(client):
    SiteRules.objects.create(open_signup=False)
    link = urlsplit(first_admin.link()).path
    client.get(link)
    assert path_of(sign_up(client, ANA)) == link
    assert not user_of(client).is_staff
    client.post(link)
    assert client.get("/admin/").status_code == 200
    assert client_of(person()).post(link).status_code == 404
    assert User.objects.filter(is_superuser=True).count() == 1
    assert first_admin.link() is None


def test_a_forged_or_old_first_admin_link_makes_none(clock):
    client, link = client_of(person()), urlsplit(first_admin.link()).path
    assert client.get(link).status_code == 200
    assert client.post(link[:-1] + "x/").status_code == 404
    clock.jump(hours=25)
    assert client.post(link).status_code == 404
    assert not user_of(client).is_staff
