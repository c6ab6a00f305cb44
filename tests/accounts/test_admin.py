"""The admin's pages about people: bans, deletions, roles, and never being left with no admin."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.test import Client

from accounts import bans, guests
from accounts.models import SiteRules, User
from accounts.signin import first_admin
from lobby.notices.outbox import deliver
from tests.support.entrance import PASSWORD, follow, guest_at, last_mail, sign_in, submit, user_of
from tests.support.smtp import text_of
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"
FLAGS = ("is_active", "is_staff", "is_superuser")


@pytest.fixture
def admin():
    return client_of(person("Root", is_staff=True, is_superuser=True))


def edit(admin, user, **changes):
    """Save a user's page as it stands, but for these changes."""
    user.refresh_from_db()
    fields = {name: getattr(user, name) for name in ("name", *FLAGS)}
    fields |= {"groups": [group.pk for group in user.groups.all()], **changes}
    ticked = {name: value for name, value in fields.items() if value}
    return admin.post(f"{USERS}{user.pk}/change/", ticked, follow=True)


def delete_one(admin, user, **fields):
    url = f"{USERS}{user.pk}/delete/"
    return admin.post(url, fields) if fields else admin.get(url)


def delete_selected(admin, user, **fields):
    return admin.post(USERS, {"action": "delete_selected", "_selected_action": user.pk, **fields})


@pytest.mark.parametrize("flag", FLAGS)
def test_the_only_admin_cannot_untick_their_own_access(admin, flag):
    person(is_superuser=True, is_staff=True, is_active=False)
    assert "no admin" in words(edit(admin, user_of(admin), **{flag: False}, post="yes"))
    assert list(first_admin.admins()) == [user_of(admin)]


@pytest.mark.parametrize("flag", FLAGS)
def test_one_of_two_admins_can_step_down_and_lands_on_a_page(admin, flag):
    other = person(is_superuser=True, is_staff=True)
    assert edit(admin, user_of(admin), **{flag: False}, post="yes").status_code == 200
    assert list(first_admin.admins()) == [other]


@pytest.mark.parametrize("delete", [delete_one, delete_selected])
def test_the_only_admin_cannot_delete_themselves_here(admin, delete):
    assert "no admin" in words(delete(admin, user_of(admin), post="yes"))
    assert user_of(admin)


def test_two_admins_cannot_be_deleted_together(admin):
    both = [user_of(admin).pk, person(is_superuser=True, is_staff=True).pk]
    admin.post(USERS, {"action": "delete_selected", "_selected_action": both, "post": "yes"})
    assert first_admin.admins().count() == 2


@pytest.mark.parametrize("flag", FLAGS)
def test_the_first_admin_link_comes_back_when_no_one_can_administer(admin, flag):
    assert first_admin.link() is None
    User.objects.update(**{flag: False})
    assert client_of(person()).post(first_admin.link(), follow=True).status_code == 200
    assert first_admin.admins().count() == 1


@pytest.mark.parametrize("delete", [delete_one, delete_selected])
def test_a_deletion_names_the_tables_first(admin, decks, delete):
    party = Party()
    question = delete(admin, party.users[2])
    assert party.game.title in words(question)
    assert "cannot be undone" in words(question)
    submit(question)
    assert not User.objects.filter(pk=party.users[2].pk).exists()


@pytest.mark.slow
def test_unticking_may_sign_in_is_a_ban_and_is_asked_about(admin, decks):
    party = Party(players=5)
    question = edit(admin, party.users[2], is_active=False, name="Renamed")
    assert party.game.title in words(question)
    assert party.get(2).status_code == 200
    assert "Renamed is banned" in words(submit(question))
    assert party.seat(2).is_gone
    assert user_of(party.client(2)) is None


@pytest.mark.slow
def test_a_session_that_slept_through_a_ban_stays_ended(admin):
    ana = person(password=PASSWORD)
    idle = client_of(ana)
    for _ in range(2):
        submit(edit(admin, ana, is_active=False))
        assert "The ban is lifted" in words(edit(admin, ana, is_active=True))
        assert user_of(idle) is None
        idle = Client()
        sign_in(idle, ana.email)
        assert user_of(idle) == ana


def test_a_ban_from_before_the_upgrade_ends_its_sessions_for_good_too():
    banned, other = client_of(ana := person()), client_of(person())
    User.objects.filter(pk=ana.pk).update(is_active=False)
    import_module("accounts.migrations.0002_bans").count_standing_bans(apps, None)
    User.objects.update(is_active=True)
    assert [bool(user_of(each)) for each in (banned, other)] == [False, True]


def test_a_banned_player_is_told_by_mail_and_at_each_way_in(client, smtp):
    SiteRules.objects.create(contact="root@example.org")
    ana = person(password=PASSWORD)
    bans.ban(ana)
    assert "To reach the admin: root@example.org" in words(sign_in(client, ana.email))
    for path in ("login/code", "password/reset"):
        client.post(f"/accounts/{path}/", {"email": ana.email})
    assert "To reach the admin: root@example.org" in text_of(last_mail(smtp, ana.email))
    assert [mail["Subject"] for mail in smtp.mails] == [
        "Your Storytable account has been banned"
    ] * 3


def test_a_ban_is_not_mailed_to_an_address_that_may_be_anyones(smtp):
    bans.ban(person(confirmed=False))
    deliver()
    assert smtp.mails == []


def test_a_banned_guest_is_told_on_their_device_and_by_their_link(decks):
    party = Party(start=False)
    guest = user_of(device := guest_at(party))
    bans.ban(guest)
    page = follow(device.get(party.url, follow=True), "What this means, and what you can do")
    assert "ask the admin to lift the ban" in words(page)
    assert "You have been banned" in words(Client().post(guests.return_link(guest)))
    assert "banned" not in words(Client().get(party.url, follow=True))


@pytest.mark.slow
def test_one_tick_makes_a_deck_editor_who_gets_decks_and_nothing_else(admin):
    edie = person()
    client, group = client_of(edie), Group.objects.get(name="Deck editors")
    edit(admin, edie, groups=[group.pk])
    assert client.get("/admin/decks/deck/").status_code == 200
    assert [found.topic for found in client.get("/admin/").context["findings"]] == ["Decks"]
    assert [each.get("/metrics").status_code for each in (admin, client)] == [200, 401]
    edit(admin, edie, groups=[])
    assert not user_of(client).is_staff
    assert client.get("/metrics").status_code == 401


def test_one_tick_makes_an_admin(admin):
    edit(admin, ben := person(), is_superuser=True)
    assert ben in first_admin.admins()
