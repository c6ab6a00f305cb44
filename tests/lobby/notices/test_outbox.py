from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from lobby.notices import outbox
from lobby.notices.models import Notice
from tests.support.slow import forget_mail, mailed
from tests.support.smtp import link_in, text_of
from tests.support.tables import Party, client_of, person, words

pytestmark = pytest.mark.usefixtures("decks", "clock")
NO_SUCH_USER = "550 5.1.1 No such mailbox"
OUTBOX = "/admin/notices/notice/"


@pytest.fixture
def admin():
    return client_of(person(is_staff=True, is_superuser=True, email="admin@example.org"))


@pytest.mark.slow
def test_when_smtp_returns_two_workers_send_only_what_is_still_true_once_each(
    transactional_db, clock, smtp
):
    parties = [Party(players=6, slow=True) for _ in range(3)]
    forget_mail(clock, smtp)
    smtp.stop()
    for stage in ("judge", "choose", "add"):
        for party in parties:
            party.play_to(stage)
        clock.jump(minutes=31)
        outbox.deliver()
    assert outbox.pending().filter(reason__contains="ConnectionRefusedError").exists()

    smtp.start()
    clock.jump(minutes=15)
    together = Barrier(2)

    def work(_):
        together.wait()
        try:
            outbox.deliver()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as workers:
        list(workers.map(work, range(2)))
    clock.run(hours=1)
    awaited = [party.users[seat].email for party in parties for seat in party.awaited]
    assert sorted(mail["To"] for mail in smtp.mails) == sorted(awaited)
    assert all("Add a card" in text_of(mail) for mail in smtp.mails)


def test_what_one_worker_holds_goes_to_no_other_until_its_claim_lapses(clock, smtp):
    party = Party("storiez", 2, slow=True)
    clock.jump(minutes=1)
    notice = outbox.pending().get(recipient=party.users[1])
    assert outbox.claim(notice, timezone.now()) == [notice]
    assert outbox.claim(notice, timezone.now()) == []
    clock.run(seconds=119)
    assert smtp.mails == []
    clock.run(seconds=1)
    assert mailed(smtp, party) == [1]


@pytest.mark.slow
def test_a_recipient_refused_for_good_stops_no_other_mail_and_can_change_address(
    clock, smtp, admin
):
    party = Party(slow=True)
    smtp.refusals[party.users[1].email] = NO_SUCH_USER
    clock.run(hours=1)
    assert mailed(smtp, party) == [0, 2, 3]
    assert NO_SUCH_USER in words(admin.get(OUTBOX, {"status__exact": "failed"}))
    assert "is being refused" in words(party.get(1))
    assert "is being refused" not in words(party.get(2))
    assert "gets no mail or push" in words(party.get(0))

    party.client(1).post(reverse("account_email"), {"email": "new@example.org", "action_add": ""})
    outbox.deliver()
    party.client(1).post(link_in(smtp.to("new@example.org")[0], "confirm"))
    assert "is being refused" not in words(party.get(1))
    clock.run(hours=46)
    assert "A reminder" in text_of(smtp.to("new@example.org")[-1])


@pytest.mark.parametrize(
    "answer",
    ["451 4.7.1 Greylisted", "530 5.7.0 Authentication required", "554 5.7.1 Relay access denied"],
)
def test_a_refusal_that_is_not_the_addresss_fault_is_tried_again_ever_more_slowly(
    clock, smtp, answer
):
    party = Party("storiez", 2, slow=True)
    smtp.refusals[party.users[1].email] = answer
    clock.run(minutes=11)
    assert outbox.pending().get(recipient=party.users[1]).attempts == 6  # 10 s, doubling
    assert "is being refused" not in words(party.get(1))
    smtp.refusals.clear()
    clock.run(minutes=15)
    assert mailed(smtp, party) == [1]


def test_a_mail_refused_for_its_content_fails_once_and_does_not_blame_the_address(clock, smtp):
    async def refuse(*arguments):
        return "554 5.7.1 Looks like spam"

    smtp.stop()
    smtp.handle_DATA = refuse
    smtp.start()
    party = Party("storiez", 2, slow=True)
    clock.run(minutes=2)
    assert "Looks like spam" in Notice.objects.get(status="failed").reason
    assert "is being refused" not in words(party.get(1))


def test_a_notice_that_cannot_be_worded_does_not_hold_back_the_rest_of_its_mail(clock, smtp):
    broken = Party(slow=True, name="Broken")
    Party(players=broken.users, slow=True, name="Sound")
    broken.game.seats.update(wanted="something unknown")
    clock.run(minutes=2)
    assert smtp.to(broken.users[1])[0]["Subject"].startswith("Your turn at Sound")


def test_the_admin_can_try_a_failed_mail_again(clock, smtp, admin):
    party = Party("storiez", 2, slow=True)
    smtp.refusals[party.users[1].email] = NO_SUCH_USER
    clock.run(minutes=2)
    smtp.refusals.clear()
    clock.run(minutes=20)
    assert smtp.mails == []
    admin.post(
        OUTBOX, {"action": "retry", "_selected_action": Notice.objects.get(status="failed").pk}
    )
    outbox.deliver()
    assert mailed(smtp, party) == [1]


def test_the_admins_test_mail_arrives_or_says_why_not(smtp, admin):
    button = reverse("admin:notices_test_mail")
    assert button in admin.get(OUTBOX).text
    assert admin.get(button).status_code == 405
    assert client_of(person(is_staff=True)).post(button).status_code == 403
    assert "A test mail went to" in words(admin.post(button, follow=True))
    assert [mail["To"] for mail in smtp.mails] == ["admin@example.org"]
    smtp.stop()
    assert "ConnectionRefusedError" in words(admin.post(button, follow=True))


@pytest.mark.parametrize(("minutes_down", "mails"), [(2, 1), (16, 0)])
def test_a_sign_in_code_goes_in_the_night_but_not_once_expired_and_is_never_shown_or_kept(
    clock, smtp, client, admin, minutes_down, mails
):
    clock.jump(hours=12)
    user = person(mail_mode="none")
    client.post(reverse("account_request_login_code"), {"email": user.email})
    letter = Notice.objects.get()
    code = letter.data["body"].split("\n\n")[1]
    assert code not in admin.get(f"{OUTBOX}{letter.pk}/change/").text
    clock.jump(minutes=minutes_down)
    outbox.deliver()
    assert [code in text_of(mail) for mail in smtp.mails] == [True] * mails
    assert Notice.objects.get().data == {}


def test_old_notices_are_forgotten_but_not_those_still_waiting(clock, smtp):
    Party("storiez", 2, slow=True, period=timedelta(days=7))
    clock.run(hours=1)
    clock.jump(days=31)
    outbox.forget_old_notices()
    assert list(Notice.objects.values_list("kind", flat=True)) == ["reminder"]
