import pytest

from accounts.data import delete_account
from lobby.tables import gathering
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
