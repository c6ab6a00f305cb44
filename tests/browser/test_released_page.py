"""A page that was opened before an upgrade still runs the release's scripts."""

import re

from playwright.sync_api import expect

from lobby.games.actions import player
from tests.released.lists import FROZEN
from tests.support.browser import button, headline
from tests.support.processes import wait_until
from tests.support.tables import Party

SCRIPT = re.compile(r"/static/v\w+/(games/\w+\.js|site/tab\.js)")


def test_the_releases_scripts_catch_up_after_a_restart_and_play_on(visitors):
    party = Party()
    page, sockets = visitors.new(party.users[0]), []
    page.route(
        SCRIPT, lambda r: r.fulfill(path=FROZEN / "static" / SCRIPT.search(r.request.url)[1])
    )
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(party.url)
    wait_until(lambda: page.evaluate("window.neverReloaded = true") and sockets)

    visitors.site.stop()
    party.do(1, player.say, "While the site was down")
    visitors.site.start()
    expect(page.locator("#chat-log")).to_contain_text("While the site was down")

    page.locator("#hand label.card").first.click()
    button(page, "Be the storyteller").click()
    page.get_by_label("A true story").fill("It was the night of the upgrade.")
    expect(page.locator("#table")).not_to_contain_class("just-sent")
    button(page, "Done").click()
    expect(page.locator("#story")).to_contain_text("the night of the upgrade")
    expect(headline(page)).to_contain_text("judge")
    assert page.evaluate("window.neverReloaded")
    assert not any("regions" in url for url in sockets)
