"""No channel waits for another."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.db import connection, connections
from django.urls import reverse

from config.jobs.schedule import JOBS
from lobby.notices import outbox
from lobby.notices.queue import queue_mail
from tests.support.processes import wait_until
from tests.support.tables import Party, person

from .transports.test_push import subscribe

pytestmark = pytest.mark.usefixtures("decks", "clock")


def run(name):
    try:
        next(job for job in JOBS if job.name == name).run()
    finally:
        connection.close()


@pytest.mark.slow
def test_pushes_and_sign_in_codes_go_while_a_mail_waits_for_a_silent_server(
    transactional_db, clock, smtp, service, client
):
    ben, cleo = person("Ben"), person("Cleo")
    phone = subscribe(service, ben)
    Party("storiez", [person(), ben], slow=True)
    clock.jump(minutes=1)
    smtp.silent_for.add(ben.email)
    with ThreadPoolExecutor(1) as thread:
        its_database = thread.submit(lambda: connections["default"]).result()
        mailing = thread.submit(run, "deliver")
        try:
            wait_until(lambda: smtp.kept_waiting, 30)
            assert its_database.connection is None
            client.post(reverse("account_request_login_code"), {"email": cleo.email})
            run("deliver_letters")
            run("deliver_pushes")
            assert (len(phone.messages), len(smtp.to(cleo)), mailing.done()) == (1, 1, False)
        finally:
            smtp.silent_for.clear()
    assert len(smtp.to(ben)) == 1


def test_the_jobs_for_mail_touch_no_push_and_deliver_itself_sends_everything(clock, smtp, service):
    ben = person("Ben")
    phone = subscribe(service, ben)
    Party("storiez", [person(), ben], slow=True)
    clock.jump(minutes=1)
    for job in JOBS:
        if job.name in ("deliver", "deliver_letters"):
            job.work()
    assert (len(smtp.to(ben)), phone.requests) == (1, [])
    Party("storiez", [person(), ben], slow=True)
    clock.jump(minutes=1)
    outbox.deliver()
    assert (len(smtp.to(ben)), len(phone.messages)) == (2, 1)


def test_a_sign_in_code_goes_before_older_mail_of_every_kind(clock, smtp, client):
    party, cleo = Party("storiez", 2, slow=True), person("Cleo")
    queue_mail(EmailMessage("Confirm", "A link", to=["new@example.org"]), timedelta(days=3))
    clock.jump(minutes=2)
    client.post(reverse("account_request_login_code"), {"email": cleo.email})
    outbox.deliver()
    order = [cleo.email, "new@example.org", party.users[1].email]
    assert [mail["To"] for mail in smtp.mails] == order
