import re

import pytest
from django.test import Client

from accounts import guests
from accounts.models import SiteRules, User
from accounts.signin.links import sign_in_link
from lobby.tables.actions import gathering
from lobby.tables.models import Report
from tests.support.entrance import (
    PASSWORD,
    ask_for_address,
    confirm,
    guest_at,
    reset_password,
    sign_in,
    sign_in_by_code,
    sign_up,
    user_of,
)
from tests.support.tables import Party, client_of, person, words

GRAN = "gran@example.org"


@pytest.fixture
def party(decks):
    return Party(start=False)


def by_password(client, smtp, address):
    return sign_in(client, address)


def by_admins_link(client, smtp, address):
    return client.post(sign_in_link(User.objects.get(email=address)), follow=True)


def by_signing_up(client, smtp, address):
    return sign_up(client, address)


WAYS_IN = [by_password, sign_in_by_code, reset_password, by_admins_link]


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_guest_who_signs_in_keeps_their_seat_and_their_words(party, smtp, way):
    account, client = person(email=GRAN, password=PASSWORD), guest_at(party)
    guest, seat = user_of(client), party.game.seats.last()
    client.post(party.url + "say/", {"message": "Hello"})
    party.do(0, gathering.start)
    way(client, smtp, GRAN)
    seat.refresh_from_db()
    assert user_of(client) == seat.user == account
    assert party.game.messages.get(body="Hello").author == account
    assert Client().get(guests.return_link(guest)).status_code == 404


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_guest_stays_one_if_the_account_sits_at_the_same_table(party, smtp, way):
    ben, client = party.users[1], guest_at(party)
    ben.set_password(PASSWORD)
    ben.save()
    guest = user_of(client)
    assert "one person cannot hold two" in words(way(client, smtp, ben.email))
    assert user_of(client) == guest
    assert client.get(party.url).status_code == 200


def test_a_wrong_password_leaves_a_guest_in_their_seat(party):
    client = guest_at(party)
    sign_in(client, GRAN, "wrong")
    assert client.get(party.url).status_code == 200


@pytest.mark.parametrize("way", [confirm, sign_in_by_code, reset_password, by_signing_up])
def test_a_guest_who_gave_an_address_gains_an_account_in_their_seat(party, smtp, way):
    client = guest_at(party, email=GRAN)
    link = guests.return_link(user_of(client))
    assert user_of(client).is_guest
    way(client, smtp, GRAN)
    assert user_of(client).email == party.game.seats.last().user.email == GRAN
    assert user_of(client).emailaddress_set.get().primary
    assert Client().get(link).status_code == 404


def test_a_guest_adds_an_address_later_and_signs_in_elsewhere_by_code(party, smtp):
    phone, laptop = guest_at(party), Client()
    ask_for_address(phone, GRAN)
    confirm(phone, smtp, GRAN)
    sign_in_by_code(laptop, smtp, GRAN)
    assert laptop.get(party.url).status_code == phone.get(party.url).status_code == 200


def test_someone_elses_confirmation_link_does_not_sign_a_guest_out(party, smtp):
    client = guest_at(party)
    sign_up(Client(), GRAN)
    confirm(client, smtp, GRAN)
    assert client.get(party.url).status_code == 200


def test_a_report_outlasts_its_guest_authors_signing_up(party):
    client = guest_at(party)
    party.post(1, "report", what="name", id=party.game.seats.last().pk)
    sign_up(client, GRAN)
    assert Report.objects.get().author.email == GRAN


def test_with_sign_up_closed_only_an_invited_guest_gains_an_account(party, smtp):
    SiteRules.objects.create(open_signup=False)
    invited, stranger = client_of(user_of(guest_at(party))), Client()
    stranger.post("/practice/factum/")
    assert "by invitation only" in words(ask_for_address(stranger, GRAN))
    assert "by invitation only" in words(sign_up(stranger, GRAN))
    sign_up(invited, GRAN)
    assert user_of(invited).email == GRAN


def test_a_return_link_opens_the_seat_but_not_for_a_preview(party):
    phone, laptop = guest_at(party), Client()
    page = phone.get("/accounts/my-link/")
    assert "<svg" in page.text
    link = re.search(r'id="return-link" readonly value="(.*?)"', page.text)[1]
    laptop.get(link)
    assert user_of(laptop) is None
    assert laptop.post(link).url == party.url
    assert user_of(laptop) == user_of(phone)


@pytest.mark.slow
def test_the_hosts_new_link_ends_the_old_link_and_device_and_opens_no_other_table(party):
    lost, found, other = guest_at(party), Client(), Party(start=False)
    lost.post(f"/join/{other.game.invitation}/", {"name": "Gran"})
    old_link = guests.return_link(user_of(lost))
    page = party.post(0, "return-link", seat=party.game.seats.last().pk)
    found.post(page.context["link"])
    assert [found.get(table.url).status_code for table in (party, other)] == [200, 404]
    assert [lost.get(table.url).status_code for table in (party, other)] == [404, 200]
    assert "This link has ended" in words(Client().post(old_link))
    assert "new return link for Gran" in words(party.get(1))


def test_the_host_gets_no_link_to_an_account(party):
    assert "Only a guest" in words(party.post(0, "return-link", seat=party.seat(1).pk))


@pytest.mark.parametrize("has_smtp", [False, True])
def test_the_admin_issues_one_time_links_only_on_a_site_with_no_mail(db, settings, has_smtp):
    settings.HAS_SMTP = has_smtp
    ana, admin = person(), client_of(person(is_staff=True, is_superuser=True))
    fields = {"action": "issue_sign_in_link", "_selected_action": ana.pk}
    page = admin.post("/admin/accounts/user/", fields, follow=True)
    links = re.findall(r"/accounts/link/[\w/-]+", page.text)
    assert len(links) == (not has_smtp)
    for link in links:
        first, second = Client(), Client()
        first.post(link)
        second.post(link)
        assert (user_of(first), user_of(second)) == (ana, None)


def test_only_guests_with_no_table_are_forgotten(party, clock):
    seated = user_of(guest_at(party))
    guests.new_guest("Passer-by", "UTC")
    clock.jump(days=8)
    guests.forget_idle_guests()
    assert list(User.objects.filter(email=None)) == [seated]
