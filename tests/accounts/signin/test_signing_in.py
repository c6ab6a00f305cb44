from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts.models import SiteRules, User
from accounts.signin import first_admin
from lobby.notices.outbox import deliver
from tests.support.entrance import (
    PASSWORD,
    ask_for_address,
    code_in,
    confirm,
    follow,
    guest_at,
    invitation_of,
    last_mail,
    mailed_code,
    path_of,
    reset_password,
    send_code,
    sign_in,
    sign_in_by_code,
    sign_up,
    submit,
    user_of,
)
from tests.support.smtp import link_in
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


def by_the_code_form(browser, smtp):
    deliver()  # a code would overtake the mail that is waiting
    form = submit(browser.get("/accounts/login/code/"), email=ANA)
    return submit(form, code=code_in(last_mail(smtp, ANA)))


@pytest.fixture(params=["account", "guest"])
def first_browser(request, client, smtp, decks):
    """Where Ana, or someone with that name, gave her address."""
    if request.param == "guest":
        return guest_at(Party(start=False, slow=True), "Ana", email=ANA, mail_mode="every")
    sign_up(client, ANA, "Ana")
    return client


@pytest.mark.slow
def test_confirming_in_the_mail_app_and_signing_in_there_by_code_loses_nothing(first_browser, smtp):
    mail_app, before = Client(), user_of(first_browser)
    confirm(mail_app, smtp, ANA)
    by_the_code_form(mail_app, smtp)
    assert user_of(mail_app) == user_of(first_browser) == before
    sign_in_by_code(Client(), smtp, ANA)
    assert user_of(first_browser).password == before.password


@pytest.mark.parametrize("confirmed_elsewhere", [False, True])
@pytest.mark.parametrize("answer", ["mine", "not-mine"])
@pytest.mark.slow
def test_a_code_in_a_new_browser_asks_who_gave_the_address(
    first_browser, smtp, answer, confirmed_elsewhere
):
    new, before = Client(), user_of(first_browser)
    if confirmed_elsewhere:
        confirm(Client(), smtp, ANA)
    question = by_the_code_form(new, smtp)
    assert "played here as Ana" in words(question)
    assert (user_of(new), user_of(first_browser)) == (None, before)
    submit(question, earlier=answer)
    assert user_of(new).email_is_confirmed
    assert (user_of(new).password == before.password) == (answer == "mine")
    assert user_of(first_browser) == (before if answer == "mine" else None)


def test_no_one_is_asked_about_an_account_that_no_one_else_can_open(client, smtp):
    ana = person(email=ANA)
    by_the_code_form(client, smtp)
    assert user_of(client) == ana


def test_a_guest_who_confirms_in_the_mail_app_is_not_asked_for_a_password(client, smtp, decks):
    guest_at(Party(start=False, slow=True), email=ANA, mail_mode="every")
    assert path_of(confirm(client, smtp, ANA)) == "/accounts/login/code/"


def test_the_answer_is_worth_nothing_without_the_code(client, smtp):
    sign_up(Client(), ANA)
    page = submit(client.get("/accounts/login/code/"), email=ANA)
    assert "Zed" not in words(submit(page, code="BBBB-BBBB", earlier="mine"))
    assert User.objects.get().proven_email == ""


@pytest.mark.slow
def test_the_password_in_the_browser_that_confirmed_settles_whose_the_account_is(client, smtp):
    sign_up(Client(), ANA)
    submit(confirm(client, smtp, ANA), login=ANA, password=PASSWORD)
    sign_in_by_code(Client(), smtp, ANA)
    assert user_of(client).check_password(PASSWORD)


def test_a_guest_who_types_a_code_on_their_own_device_keeps_their_others(smtp, decks):
    phone = guest_at(Party(start=False, slow=True), email=ANA, mail_mode="every")
    tablet = client_of(user_of(phone))
    by_the_code_form(phone, smtp)
    assert user_of(phone).email == user_of(tablet).email == ANA


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_used_confirmation_link_says_so_and_leads_on(client, smtp, method):
    sign_up(client, ANA, next="/accounts/holiday/")
    link = link_in(last_mail(smtp, ANA))
    client.post(link)
    page = getattr(client, method)(link)
    assert "Your address is confirmed" in words(page)
    assert path_of(follow(page, "Go on")) == "/accounts/holiday/"


def test_a_destination_that_is_no_page_is_ignored(client, smtp):
    sign_up(client, ANA)
    assert client.post(link_in(last_mail(smtp, ANA)), {"next": "a b"}).url == "/"


def test_an_old_confirmation_link_offers_a_new_one(client, smtp, clock):
    sign_up(client, ANA)
    link = link_in(last_mail(smtp, ANA))
    clock.jump(days=4)
    assert "is not confirmed yet" in words(follow(client.post(link), "Get a new link"))


def test_only_confirming_signs_another_account_out(smtp):
    sign_up(Client(), ANA)
    ben, link = client_of(person("Ben")), link_in(last_mail(smtp, ANA))
    assert "Ben, who will be signed out" in words(ben.get(link))
    assert user_of(ben)
    ben.post(link)
    assert user_of(ben) is None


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


@pytest.mark.slow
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
    assert client.post(link).url == "/admin/"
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
