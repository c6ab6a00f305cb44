"""How a table's page keeps in touch with the site."""

from playwright.sync_api import expect

from tests.support.tables import Party

COUNT_EVENTS = """
window.heard = [];
for (const name of ["site:other-user", "table:online"]) {
  document.addEventListener(name, () => heard.push(name));
}"""


def test_a_page_stops_for_good_when_the_browser_has_another_user(visitors):
    party = Party()
    page, sockets, polls = visitors.new(party.users[0]), [], []
    page.add_init_script(COUNT_EVENTS)
    page.clock.install()

    def refuse(socket):
        sockets.append(socket)
        socket.close(code=4401)

    page.route_web_socket("**/socket/**", refuse)
    page.goto(party.url)
    page.wait_for_function("() => heard.includes('site:other-user')")
    page.on("request", lambda request: request.url.endswith(party.url) and polls.append(request))
    page.clock.run_for(60_000)
    assert page.evaluate("heard") == ["site:other-user"]
    assert (len(sockets), polls) == (1, [])


def test_a_page_says_when_it_hears_from_the_site_again(visitors, site):
    party = Party()
    page = visitors.new(party.users[0])
    page.add_init_script(COUNT_EVENTS)
    page.goto(party.url)
    site.stop()
    expect(page.get_by_text("You are offline")).to_be_visible()
    assert page.evaluate("heard") == []
    site.start()
    expect(page.get_by_text("You are offline")).to_be_hidden()
    page.wait_for_function("() => heard.includes('table:online')")
