import pytest
from playwright.sync_api import expect

from tests.support.apps import installed
from tests.support.browser import button, headline, press, snap
from tests.support.processes import Site
from tests.support.tables import Party


@pytest.fixture
def site(browser, transactional_db, settings):
    own_settings = Site(DJANGO_SETTINGS_MODULE="tests.trio.settings")
    with installed(settings, "tests.trio"), own_settings as running:
        yield running
        assert "Traceback" not in running.output


def tick(page, places):
    for place in places:
        page.locator(".trio label").nth(place).click()


def test_trio_is_played_to_its_end_by_socket_and_by_post(visitors):
    party = Party("trio", 2, options={"rounds": 2})
    ana = visitors.connected(party.users[0], party.url)
    ben, posts = visitors.new(party.users[1]), []
    ben.route_web_socket("**/socket/**", lambda socket: socket.close())
    ben.goto(party.url)
    for page in (ana, ben):
        page.on("request", lambda r, page=page: r.method == "POST" and posts.append(page))
    expect(ana.locator(".trio img").first).to_have_css("border-radius", "50%")

    tick(ana, [0, 1])
    button(ana, "Pick these").click()
    expect(ana.locator("#notice")).to_contain_text("Pick exactly three")
    tick(ana, [2])
    snap(ana, "trio")
    press(ana, "Pick these")
    tick(ben, [1, 2, 3])
    press(ben, "Pick these")
    assert party.state.scores == (2, 2)

    for page in (ana, ben):
        expect(page.locator("#last-round")).to_contain_text("Round 1")
        tick(page, [3, 4, 5])
        press(page, "Pick these")
    expect(headline(ana)).to_have_text("Ana and Ben share the win!")
    assert party.state.scores == (5, 5)
    assert set(posts) == {ben}
