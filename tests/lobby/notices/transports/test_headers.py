"""A mail's headers, and the link in them that stops mail."""

from html import escape

import pytest
from django.test import Client

from accounts.models import User
from tests.support.slow import mailed
from tests.support.smtp import link_in, text_of
from tests.support.tables import Party, person

pytestmark = pytest.mark.usefixtures("decks", "clock")


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        *(
            (name, name)
            for name in ("Zoë 🦊", "李小龍" * 13, "محمد", "👩‍👩‍👧" * 8, '<b>"A&B"</b> %s')
        ),
        ("Ana\r\nBcc: other@example.org", "Ana Bcc: other@example.org"),
        ("Ana\u2028Lee\x85Jr", "Ana Lee Jr"),
        ("=?utf-8?q?Admin?=", "=\u2060?utf-8?q?Admin?="),
    ],
)
def test_a_name_stays_text_in_a_mails_header_and_body(clock, smtp, name, read_as):
    party = Party("storiez", [person(name), person()], slow=True)
    clock.run(minutes=1)
    (mail,) = smtp.mails
    assert mail["Subject"] == f"Storiez with {read_as} has begun"
    assert (mail["To"], mail["Bcc"], mail.defects) == (party.users[1].email, None, [])
    assert all(value.isascii() for _, value in mail.raw_items())
    assert name in text_of(mail)
    assert escape(name) in text_of(mail, "html")


def test_a_long_unsubscribe_header_is_neither_encoded_nor_folded(clock, smtp, settings):
    settings.SITE_HOST = "stories.of-a-rather-long-named-family.example.org"
    settings.SITE_URL = f"https://{settings.SITE_HOST}"
    party = Party("storiez", 2, slow=True)
    clock.run(minutes=1)
    (mail,) = smtp.mails
    raw, link = dict(mail.raw_items()), link_in(mail, "unsubscribe")
    assert len(link) > 100
    assert raw["List-Unsubscribe"] == f"<{link}>"
    assert raw["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert raw["References"] == f"<table-{party.game.slug}@{settings.SITE_HOST}>"


@pytest.mark.slow
def test_a_scanner_that_opens_every_link_changes_nothing_and_one_click_unsubscribes(clock, smtp):
    party = Party(slow=True)
    clock.run(hours=1)
    (mail,) = smtp.to(party.users[1])
    before = list(User.objects.values()), party.state
    program = Client(enforce_csrf_checks=True)
    for link in ("/t/", "settings", "unsubscribe"):
        assert program.get(link_in(mail, link), follow=True).status_code == 200
        program.head(link_in(mail, link))
    assert (list(User.objects.values()), party.state) == before

    link = mail["List-Unsubscribe"].strip("<>")
    assert program.post(link[:-3] + "/").status_code == 404
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock.run(hours=46)
    assert mailed(smtp, party, "A reminder") == [0, 2, 3]
