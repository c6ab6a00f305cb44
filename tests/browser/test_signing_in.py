"""The ways in and the admin's pages, on a phone."""

import pytest
from playwright.sync_api import expect

from lobby.games.actions import player
from lobby.tables.models import Report
from tests.support.browser import PASSWORD, button, loaded, sign_up, snap
from tests.support.entrance import code_in
from tests.support.processes import Site, wait_until
from tests.support.smtp import link_in
from tests.support.tables import Party, person

ANA = "ana@example.org"


@pytest.fixture
def site(browser, transactional_db, smtp):
    with Site(EMAIL_URL=smtp.url) as running:
        yield running
        assert "Traceback" not in running.output


def see(page, heading, name):
    expect(loaded(page.get_by_role("heading", name=heading).first)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    snap(page, name)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


def mail_about(smtp, subject):
    def found():
        return [mail for mail in smtp.mails if subject in mail["Subject"]]

    wait_until(found)
    return found()[-1]


def test_signing_up_and_coming_back_by_code_and_by_a_new_password(visitors, smtp):
    first = visitors.new(path="/accounts/holiday/")
    see(first, "Sign in", "entrance-sign-in")
    link(first, "Sign up").click()
    see(first, "Pull up a chair", "entrance-sign-up")
    sign_up(first, "Ana", ANA)
    expect(first.get_by_role("heading", name="Take a holiday")).to_be_visible()

    second = visitors.new(path=link_in(mail_about(smtp, "Confirm")))
    see(second, "Confirm your address", "entrance-confirm")
    second.goto("/accounts/holiday/")
    link(second, "Mail me a code instead").click()
    see(second, "Sign in by code", "entrance-ask-for-code")
    second.get_by_label("Email").fill(ANA)
    button(second, "Mail me a code").click()
    see(second, "Check your mail", "entrance-code")
    second.get_by_label("Code").fill(code_in(mail_about(smtp, "code")))
    button(second, "Sign in").click()
    see(second, "Was that you?", "entrance-was-that-you")
    button(second, "Yes, that was me").click()
    expect(second.get_by_role("heading", name="Take a holiday")).to_be_visible()
    first.reload()
    expect(first.get_by_role("heading", name="Take a holiday")).to_be_visible()
    first.goto(link_in(mail_about(smtp, "Confirm")))
    see(first, "Your address is confirmed", "entrance-confirmed-already")

    first.goto("/accounts/logout/")
    see(first, "Sign out", "entrance-sign-out")
    button(first, "Sign out").click()
    expect(link(first, "Sign up")).to_be_visible()
    first.goto("/accounts/holiday/")
    link(first, "Forgot your password?").click()
    see(first, "Choose a new password", "entrance-ask-for-reset")
    first.get_by_label("Email").fill(ANA)
    button(first, "Mail me a link").click()
    see(first, "Check your mail", "entrance-reset-mailed")
    reset = link_in(mail_about(smtp, "password"))
    mail_app = visitors.new(path=reset)
    see(mail_app, "Choose a new password", "entrance-reset")
    for field in mail_app.locator("[type=password]").all():
        field.fill(f"{PASSWORD}!")
    mail_app.locator("main .primary").click()
    expect(mail_app.get_by_role("heading", name="Take a holiday")).to_be_visible()
    first.goto(reset)
    see(first, "This link has ended", "entrance-reset-used")
    link(first, "Sign in").click()
    first.get_by_label("Email").fill(ANA)
    first.get_by_label("Password").fill(f"{PASSWORD}!")
    button(first, "Sign in").click()
    expect(first.get_by_role("heading", name="Take a holiday")).to_be_visible()


def test_from_the_overview_to_a_ban_and_what_the_banned_player_reads(visitors):
    party = Party()
    party.do(2, player.say, "A rude remark")
    message = party.game.messages.get(body="A rude remark")
    Report.objects.create(game=party.game, author=party.users[2], message=message, reason="Unkind")
    cleo = visitors.new(party.users[2], party.url)
    admin = visitors.new(person("Root", is_staff=True, is_superuser=True), "/")
    link(admin, "Admin").click()
    see(admin, "Overview", "admin-overview")
    link(admin, "Read the reports").click()
    admin.locator("#result_list tbody a").first.click()
    see(admin, "View report", "admin-report")
    button(admin, "Hide it, and ban its author").click()
    see(admin, "Ban Cleo?", "admin-ban")
    button(admin, "Yes, ban").click()
    expect(admin.get_by_text("Cleo is banned")).to_be_visible()
    snap(admin, "admin-banned")

    link(cleo, "Open it again").click()  # her open page has stopped by itself
    see(cleo, "Sign in", "entrance-banned-notice")
    link(cleo, "What this means, and what you can do").click()
    see(cleo, "You have been banned", "entrance-banned")
