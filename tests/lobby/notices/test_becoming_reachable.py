"""A turn that could not be told is told once it can be, and a player sees what is in the way."""

import pytest
from django.urls import reverse

from lobby.notices import outbox
from tests.support.slow import change, forget_mail
from tests.support.smtp import link_in, text_of
from tests.support.tables import Party, client_of, person, words

from .transports.test_push import subscribe

pytestmark = pytest.mark.usefixtures("decks", "clock")
MUTED, UNCONFIRMED = "This table is muted", "until you open the link"
SETTINGS = {
    "name": "Ana", "time_zone": "UTC", "digest_time": "9:00", "mail_mode": "every",
    "quiet_from": "22:00", "quiet_until": "8:00",
}  # fmt: skip


def turn_of(user):
    return Party("storiez", [user, person()], slow=True)


def turn_mails(smtp, who):
    return [text_of(mail) for mail in smtp.to(who) if mail["Subject"].startswith("Your turn")]


def confirm(client, smtp, address):
    client.post(reverse("account_email"), {"email": address, "action_add": ""})
    outbox.deliver()
    client.post(link_in(smtp.to(address)[-1], "confirm"))


@pytest.mark.parametrize(("hours_muted", "mails"), [(1, 2), (45, 1)])
def test_unmuting_mails_the_waiting_turn_once_and_its_reminder_if_that_is_still_to_come(
    clock, smtp, hours_muted, mails
):
    party = turn_of(ana := person())
    party.post(0, "mute", muted="yes")
    clock.run(hours=hours_muted)
    assert smtp.to(ana) == []
    for _ in range(2):
        party.post(0, "mute", muted="no")
        clock.run(minutes=1)
        assert len(turn_mails(smtp, ana)) == 1
    clock.run(hours=47 - hours_muted)
    assert len(turn_mails(smtp, ana)) == mails


def test_a_turn_that_was_mailed_is_not_mailed_again_by_unmuting_or_saving_settings(clock, smtp):
    party = turn_of(person())
    forget_mail(clock, smtp)
    party.post(0, "mute", muted="yes")
    party.post(0, "mute", muted="no")
    assert party.client(0).post(reverse("preferences"), SETTINGS).status_code == 302
    clock.run(hours=1)
    assert smtp.mails == []


def test_a_muted_table_says_so_on_its_page_and_in_my_games(smtp):
    party = turn_of(person())
    party.post(0, "mute", muted="yes")
    assert [MUTED in words(party.get(seat)) for seat in (0, 1)] == [True, False]
    assert ["Muted" in words(party.client(seat).get("/")) for seat in (0, 1)] == [True, False]
    party.post(0, "mute", muted="no")
    assert MUTED not in words(party.get(0))


@pytest.mark.parametrize("is_guest", [False, True])
@pytest.mark.slow
def test_an_unconfirmed_address_is_warned_of_and_confirming_it_mails_the_waiting_turn(
    clock, smtp, is_guest
):
    ana = person(email=None) if is_guest else person(email="ana@example.org", confirmed=False)
    if is_guest:
        ana.emailaddress_set.create(email="ana@example.org")
    party = turn_of(ana)
    clock.run(hours=1)
    assert smtp.to("ana@example.org") == []
    for page in (party.get(0), party.client(0).get("/")):
        assert f"{UNCONFIRMED} that we sent to ana@example.org" in words(page)
    assert UNCONFIRMED not in words(party.get(1))

    confirm(party.client(0), smtp, "ana@example.org")
    clock.run(minutes=1)
    assert len(turn_mails(smtp, "ana@example.org")) == 1
    assert UNCONFIRMED not in words(party.get(0))


def test_no_one_is_asked_to_confirm_for_mail_that_would_not_be_sent(smtp, settings):
    wants_none = client_of(person(confirmed=False, mail_mode="none"))
    assert UNCONFIRMED not in words(wants_none.get("/"))
    settings.HAS_SMTP = False
    assert UNCONFIRMED not in words(client_of(person(confirmed=False)).get("/"))


def test_switching_mail_on_mails_the_waiting_turn(clock, smtp):
    party = turn_of(ana := person(mail_mode="none"))
    clock.run(hours=1)
    party.client(0).post(reverse("preferences"), SETTINGS)
    clock.run(minutes=1)
    assert len(turn_mails(smtp, ana)) == 1


@pytest.mark.parametrize("changes_address", [False, True])
def test_a_turn_that_bounced_is_mailed_when_the_address_is_mended(clock, smtp, changes_address):
    party = turn_of(ana := person())
    smtp.refusals[ana.email] = "550 5.1.1 No such mailbox"
    clock.run(hours=1)
    smtp.refusals.clear()
    if changes_address:
        confirm(party.client(0), smtp, "new@example.org")
    else:
        party.client(0).post(reverse("retry_address"))
    clock.run(minutes=1)
    assert len(turn_mails(smtp, "new@example.org" if changes_address else ana)) == 1


@pytest.mark.slow
def test_a_device_that_subscribes_during_a_turn_gets_it_and_its_reminder(clock, service):
    turn_of(ana := person())
    change([ana], mail_mode="none")
    clock.run(hours=1)
    phone = subscribe(service, ana)
    clock.run(hours=46)
    assert ["A reminder" in message["body"] for message in phone.messages] == [False, True]
