"""Whose fault a mail server's refusal is, and what follows from that."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.models import User
from lobby.notices import outbox
from lobby.notices.models import Notice
from lobby.notices.transports import smtp_refusals
from lobby.notices.trouble import mail_trouble
from tests.support.slow import change, mailed
from tests.support.smtp import text_of
from tests.support.tables import Party, client_of, person, words

SENDER_REJECTED = "553 5.7.1 <play@site.example>: Sender address rejected: not owned by user a"
OF_THE_SITE = [
    SENDER_REJECTED,
    "554 5.7.1 <unknown[192.0.2.1]>: Client host rejected: Access denied",
    "504 5.5.2 <nas>: Helo command rejected: need fully-qualified hostname",
    "550 Sender verify failed",
    "550-Verification failed for <a@nas>\r\n550-Unrouteable address\r\n550 Sender verify failed",
    "550 5.1.0 <play@site.example>: Sender address rejected: User unknown in virtual mailbox table",
    "550 5.1.8 <play@nas>: Domain not found",
    "554 5.7.1 <ben@example.org>: Recipient address rejected: Access denied",
    "550 Not today",
]
OF_THE_ADDRESS = [
    "550 5.1.1 <ben@example.org>: Recipient address rejected: User unknown in local recipient",
    "550 5.1.1 <b@example.org>: Recipient address rejected: User unknown in relay recipient table",
    "550 5.1.1 <sender@relay.example.org>: no one of that name at relay.example.org",
    "556 5.1.10 <ben@example.org>: Domain example.org does not accept mail (nullMX)",
    "550 5.2.1 The email account that you tried to reach is inactive",
    "550 No such user here",
    "550 Unrouteable address",
    "550 Requested action not taken: mailbox unavailable",
]
QUOTA = "550 5.4.5 Daily user sending limit exceeded"
OUTBOX = "/admin/notices/notice/"


@pytest.fixture
def party(decks, clock, smtp):
    """It is Ana's turn, and Ben is to be told that the game has begun."""
    return Party("storiez", 2, slow=True)


@pytest.mark.parametrize("answer", [*OF_THE_SITE, *OF_THE_ADDRESS, "450 4.1.1 User unknown"])
def test_an_address_is_blamed_only_when_the_answer_names_it_as_the_cause(answer):
    assert smtp_refusals.blames_address(int(answer[:3]), answer[4:]) == (answer in OF_THE_ADDRESS)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        *(("RCPT", answer) for answer in OF_THE_SITE[:5]),
        ("MAIL", SENDER_REJECTED),
        ("DATA", QUOTA),
        ("DATA", "554 Message rejected: Email address is not verified."),
    ],
)
def test_a_refusal_of_the_site_is_retried_and_shown_to_the_admin(
    party, clock, smtp, command, answer
):
    smtp.answers[command] = answer
    clock.run(minutes=2)
    assert not User.objects.exclude(refused_email="").exists()
    trouble = mail_trouble()
    assert (trouble.waiting, trouble.failed) == (1, 0)
    assert trouble.last_error.startswith(answer[:3])
    assert answer[-20:] in trouble.last_error
    admin = client_of(person(is_staff=True, is_superuser=True))
    assert "Mail: 1 notice is waiting to be tried again" in words(admin.get(OUTBOX))

    smtp.answers.clear()
    clock.run(minutes=15)
    assert mailed(smtp, party) == [1]
    assert not mail_trouble()


def test_a_refused_address_is_counted_but_is_no_fault_of_the_site(party, clock, smtp):
    smtp.refusals[party.users[1].email] = OF_THE_ADDRESS[0]
    clock.run(minutes=2)
    trouble = mail_trouble()
    assert (trouble.waiting, trouble.failed, trouble.last_error) == (0, 1, "")


@pytest.mark.slow
def test_the_admin_sees_why_a_code_never_went_until_a_mail_does(db, clock, smtp, client):
    smtp.answers["RCPT"] = SENDER_REJECTED
    client.post(reverse("account_request_login_code"), {"email": person().email})
    clock.run(hours=1)
    assert not outbox.pending().exists()
    assert SENDER_REJECTED in mail_trouble().last_error

    smtp.answers.clear()
    client.post(reverse("account_request_login_code"), {"email": person().email})
    outbox.deliver()
    assert len(smtp.mails) == 1
    assert not mail_trouble()


@pytest.mark.slow
def test_a_digest_that_went_at_last_is_no_longer_trouble(party, clock, smtp):
    change(party.users, mail_mode="digest")
    smtp.answers["DATA"] = QUOTA
    clock.run(hours=21, minutes=1)
    assert mail_trouble().waiting
    smtp.answers.clear()
    clock.run(minutes=15)
    assert mailed(smtp, party) == [0, 1]
    assert not mail_trouble()


@pytest.mark.parametrize(
    ("stored", "freed"), [(SENDER_REJECTED, True), (OF_THE_ADDRESS[0], False), (None, True)]
)
def test_upgrading_frees_an_address_unless_the_outbox_shows_that_it_was_at_fault(
    party, clock, smtp, stored, freed
):
    ana = party.users[0]
    change([ana], refused_email=ana.email)
    if stored:
        Notice.objects.filter(recipient=ana, kind="turn").update(status="failed", reason=stored)
    clock.run(hours=1)
    assert smtp.to(ana) == []

    migration = import_module("lobby.notices.migrations.0003_free_addresses")
    migration.free_addresses(apps, SimpleNamespace(connection=connection))
    clock.run(minutes=1)
    assert User.objects.get(pk=ana.pk).mail_is_refused != freed
    assert ["Make your move" in text_of(mail) for mail in smtp.to(ana)] == [True] * freed
