"""What stands between a player and their turn mail, as they and the admin see it."""

import pytest
from playwright.sync_api import expect

from lobby.games.actions import player
from lobby.notices.trouble import mail_trouble
from tests.support.browser import button, snap
from tests.support.processes import Site, wait_until
from tests.support.slow import NO_NIGHTS
from tests.support.tables import Party, person


@pytest.fixture
def site(browser, transactional_db, smtp):
    with Site(EMAIL_URL=smtp.url, TURN_MAIL_GRACE="0") as running:
        yield running
        assert "Traceback" not in running.output


def test_muting_an_unconfirmed_address_and_a_refused_sender_all_show(visitors, smtp):
    ana, ben = person("Ana", **NO_NIGHTS), person("Ben", confirmed=False)
    party = Party("storiez", [ana, ben], slow=True, name="Tuesdays")
    party.do(0, player.mute, True)
    page = visitors.new(ben, party.url)
    expect(page.get_by_text("until you open the link")).to_be_visible()
    snap(page, "unconfirmed")

    page = visitors.new(ana, "/")
    expect(page.get_by_role("link", name="Tuesdays")).to_contain_text("Muted")
    snap(page, "muted-in-my-games")
    page.goto(party.url)
    snap(page, "muted")
    button(page, "Unmute").click()
    expect(page.get_by_text("This table is muted")).to_have_count(0)

    smtp.answers["RCPT"] = "553 5.7.1 <play@example.org>: Sender address rejected: not logged in"
    page.goto(Party(players=[ana], slow=True, start=False).url)
    page.get_by_text("Invite by mail").first.click()
    page.locator("[name=addresses]").fill("friend@example.org")
    page.locator("form:has([name=addresses]) button").click()
    expect(page.get_by_text("Invited, if they take mail")).to_be_visible()
    snap(page, "invited")
    wait_until(mail_trouble)
    page = visitors.new(person(is_staff=True, is_superuser=True), "/admin/notices/notice/")
    expect(page.locator(".errornote")).to_contain_text("Sender address rejected")
    snap(page, "outbox-trouble")
