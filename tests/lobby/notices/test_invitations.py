from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.personal_data import delete_account
from lobby.tables.actions import gathering, invitations
from tests.support.slow import june, run_to
from tests.support.smtp import link_in, text_of
from tests.support.tables import Party, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")
FRIEND = "friend@example.org"


def table(host=None):
    return Party(players=[host or person("Ana")], slow=True, start=False)


def invite(party, *addresses):
    response = party.client(0).post(
        f"{party.url}invite/", {"addresses": ", ".join(addresses)}, follow=True
    )
    return words(response)


def strangers(many, prefix="stranger"):
    return [f"{prefix}{number}@example.org" for number in range(many)]


def test_an_invitation_is_mailed_once_and_leads_to_a_seat(clock, smtp, client):
    party = table()
    invite(party, "A Friend <Friend@example.org>")
    invite(party, FRIEND)
    clock.run(minutes=1)
    (mail,) = smtp.mails
    assert (mail["To"], mail["Subject"]) == (FRIEND, "Ana invites you to play Factum")
    assert "Take a seat" in words(client.get(link_in(mail, "join")))


def test_one_bad_address_stops_the_whole_list(clock, smtp):
    assert "is not an email address" in invite(table(), FRIEND, "nobody")
    clock.run(minutes=1)
    assert smtp.mails == []


@pytest.mark.slow
def test_a_sender_has_thirty_invitations_a_day_over_all_their_tables(clock, smtp):
    first = table()
    second = table(first.users[0])
    invite(first, *strangers(29))
    assert "30 people a day" in invite(second, FRIEND, "other@example.org")
    assert "Invited" in invite(second, FRIEND)
    clock.run(days=1)
    assert len(smtp.mails) == 30
    assert "Invited" in invite(second, "other@example.org")


@pytest.mark.parametrize("has_account", [False, True])
def test_an_address_gets_three_invitations_a_day_though_their_senders_leave(
    clock, smtp, has_account
):
    if has_account:
        person(email=FRIEND)
    for _ in range(4):
        party = table()
        assert "Invited" in invite(party, FRIEND)
        clock.run(minutes=1)
        delete_account(party.users[0])
    assert len(smtp.to(FRIEND)) == 3


def test_the_sites_own_limit_is_not_reset_by_deleting_an_account(smtp, settings):
    settings.INVITATIONS_A_DAY = 5
    first = table()
    assert "Invited" in invite(first, *strangers(5))
    delete_account(first.users[0])
    assert "all its invitations for today" in invite(table(), FRIEND)


def test_only_a_confirmed_sender_on_a_site_with_smtp_can_invite(clock, smtp, settings):
    assert "Confirm your own address" in invite(table(person(confirmed=False)), FRIEND)
    settings.HAS_SMTP = False
    assert "This site sends no mail" in invite(table(), FRIEND)
    clock.run(minutes=1)
    assert smtp.mails == []


def test_a_stranger_who_unsubscribes_is_invited_no_more(clock, smtp, client):
    invite(table(), FRIEND)
    clock.run(minutes=1)
    assert "Choose when we mail you" not in text_of(smtp.mails[0])
    client.post(link_in(smtp.mails[0], "unsubscribe"))
    invite(table(), FRIEND, "other@example.org")
    clock.run(minutes=1)
    assert [mail["To"] for mail in smtp.mails] == [FRIEND, "other@example.org"]


@pytest.mark.parametrize(
    ("action", "arguments"), [(gathering.cancel, ()), (gathering.lock, (True,))]
)
def test_an_invitation_to_a_table_that_has_closed_meanwhile_is_not_sent(
    clock, smtp, action, arguments
):
    party = table()
    assert "Invited" in invite(party, FRIEND)
    party.do(0, action, *arguments)
    clock.run(minutes=1)
    assert smtp.mails == []


def test_a_locked_table_invites_no_one_and_says_so(clock, smtp):
    party = table()
    party.do(0, gathering.lock, True)
    page = invite(party, FRIEND)
    assert "has locked this table" in page
    assert "Invited" not in page


def test_someone_on_the_digest_is_invited_at_once_but_not_in_their_night(clock, smtp):
    reader = person(email=FRIEND, mail_mode="digest")
    Party("storiez", [person(), reader], slow=True)
    clock.run(hours=1)
    invite(table(), FRIEND)
    clock.run(seconds=1)
    assert [mail["Subject"] for mail in smtp.to(FRIEND)] == ["Ana invites you to play Factum"]
    clock.set(june(3, 23))
    invite(table(), FRIEND)
    run_to(clock, june(4, 7, 59))
    assert len(smtp.to(FRIEND)) == 1
    clock.run(minutes=1)
    assert len(smtp.to(FRIEND)) == 2


@pytest.mark.parametrize(
    ("account", "mails"),
    [
        (None, 1),
        ({}, 1),
        ({"mail_mode": "digest"}, 1),
        ({"mail_mode": "none"}, 0),
        ({"refused_email": FRIEND}, 0),
    ],
)
def test_the_sender_is_promised_no_mail_and_reads_the_same_whoever_has_the_address(
    clock, smtp, account, mails
):
    if account is not None:
        person(email=FRIEND, **account)
    page = invite(table(), FRIEND)
    assert f"Invited, if they take mail from this site: {FRIEND}. We cannot tell you who" in page
    clock.run(seconds=1)
    assert len(smtp.mails) == mails


def test_the_sender_is_told_which_addresses_are_not_mailed_again(smtp):
    party = table()
    invite(party, FRIEND)
    page = invite(party, FRIEND, "other@example.org")
    assert f"this site: other@example.org. Asked for before, so not mailed again: {FRIEND}." in page


@pytest.mark.slow
def test_two_people_can_invite_each_other_at_the_same_moment(transactional_db, clock, smtp):
    tables = [table(person("Ana")), table(person("Ben"))]
    # SQLite has one writer at a time. On PostgreSQL, each holds its locks until both have invited.
    both_have_invited = Barrier(2 if connection.vendor == "postgresql" else 1)

    def invite_and_wait(table, sender, address):
        invitations.invite(table, sender, [address])
        both_have_invited.wait(30)

    def send(own, other):
        try:
            own.do(0, invite_and_wait, other.users[0].email)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(send, tables, reversed(tables)))
    clock.run(seconds=1)
    assert [len(smtp.to(party.users[0])) for party in tables] == [1, 1]
