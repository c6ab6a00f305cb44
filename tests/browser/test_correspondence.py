import json
import re

import pytest
from playwright.sync_api import expect

from lobby.notices.models import PushSubscription
from lobby.tables.actions import gathering
from tests.support.browser import button, press, snap
from tests.support.playing import choose
from tests.support.processes import Site, wait_until
from tests.support.push_service import PushService
from tests.support.slow import NO_NIGHTS
from tests.support.smtp import link_in, text_of
from tests.support.tables import NAMES, Party, person

# In place of Chromium's own, which would call a real push service.
PUSH_MANAGER = """
const held = {toJSON: () => (%s), unsubscribe: async () => sessionStorage.removeItem("held")};
PushManager.prototype.getSubscription = async () => (sessionStorage.held ? held : null);
PushManager.prototype.subscribe = async () => (sessionStorage.held = "yes") && held;
"""


@pytest.fixture
def service(tmp_path):
    stand_in = PushService(tmp_path)
    yield stand_in
    stand_in.stop()


@pytest.fixture
def site(browser, transactional_db, smtp, service):
    with Site(EMAIL_URL=smtp.url, TURN_MAIL_GRACE="1", PUSH_HOSTS=service.host) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def party(site, settings):
    settings.TURN_MAIL_GRACE = 0
    players = [person(name, **NO_NIGHTS) for name in NAMES[:4]]
    return Party(players=players, slow=True, start=False)


def test_a_signed_out_player_gets_from_a_turn_mail_to_their_move_by_a_mailed_code(
    visitors, party, smtp
):
    ben = party.users[1]
    party.do(0, gathering.start)
    (mail,) = wait_until(lambda: smtp.to(ben))
    reader = visitors.new()
    reader.set_content(text_of(mail, "html"))
    snap(reader, "turn-mail")
    link = reader.get_by_role("link", name="Make your move").get_attribute("href")
    assert link == link_in(mail) == visitors.site.url + party.url

    page = visitors.new(path=link)
    page.get_by_role("link", name="Mail me a code").click()
    page.get_by_label("Email").fill(ben.email)
    page.get_by_label("Email").press("Enter")
    (letter,) = wait_until(lambda: smtp.to(ben)[1:])
    page.get_by_label("Code").fill(text_of(letter).splitlines()[2])
    button(page, "Sign in").click()
    choose(page, "hand", party.state.hands[1][0])
    press(page, "Be the storyteller")
    assert party.state.turn.storyteller == 1


def test_a_hidden_tab_shows_the_turn_in_its_title_and_icon_and_the_mail_still_comes(
    visitors, party, smtp
):
    page = visitors.new(party.users[1])
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    page.goto(party.url)
    icon, calm = page.locator("link[rel=icon]"), page.title()
    expect(icon).to_have_attribute("href", re.compile(r"icon\.svg"))
    host = visitors.new(party.users[0], party.url)
    press(host, host.get_by_role("button", name="Start"))
    expect(page).to_have_title(f"(Your turn) {calm}")
    expect(icon).to_have_attribute("href", re.compile(r"icon-turn\.svg"))
    (mail,) = wait_until(lambda: smtp.to(party.users[1]))
    assert mail["Subject"].startswith("Your turn")

    choose(host, "hand", party.state.hands[0][0])
    press(host, "Be the storyteller")
    expect(page).to_have_title(calm)
    expect(icon).to_have_attribute("href", re.compile(r"icon\.svg"))


def test_the_site_can_be_installed_and_its_service_worker_shows_a_pushed_message(visitors, site):
    page = visitors.new(person(), "/accounts/settings/", permissions=["notifications"])
    expect(button(page, "Notify me on this device")).to_be_visible()  # pressed, it would call out
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    for icon in json.loads(manifest["data"])["icons"]:
        assert icon["sizes"] == page.evaluate(
            """async (src) => {
                const image = Object.assign(new Image(), {src});
                await image.decode();
                return `${image.width}x${image.height}`;
            }""",
            icon["src"],
        )

    workers = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    page.evaluate(
        """async () => {
            await navigator.serviceWorker.register(document.getElementById("push").dataset.worker);
            await navigator.serviceWorker.ready;
        }"""
    )
    wait_until(lambda: page.title() and workers)
    message = {"title": "Your turn at 🦊", "body": "Tell your story.", "path": "/t/a/", "tag": "a"}
    push = {
        "origin": site.url,
        "registrationId": workers[0]["registrationId"],
        "data": json.dumps(message),
    }
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map(({title, body, tag, data}) => ({title, body, tag, ...data}))"""

    def push_and_look():
        """On a busy machine Chromium can lose one. Another with its tag takes its place."""
        devtools.send("ServiceWorker.deliverPushMessage", push)
        page.wait_for_timeout(500)
        return page.evaluate(shown)

    assert wait_until(push_and_look) == [message]


def test_notifications_are_switched_on_and_off_and_end_with_signing_out(visitors, service):
    keys = dict(service.new_device().subscription)
    page = visitors.new(person(), permissions=["notifications"])
    page.add_init_script(
        PUSH_MANAGER % json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
    )
    page.goto("/accounts/settings/")
    on, off = button(page, "Notify me on this device"), button(page, "Stop")
    for pressed, shown, devices in ((on, off, 1), (off, on, 0), (on, off, 1)):
        pressed.click()
        expect(shown).to_be_visible()
        assert PushSubscription.objects.count() == devices
    page.reload()
    expect(off).to_be_visible()
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    assert not PushSubscription.objects.exists()
