"""Browsers for tests: one context a player."""

import os
from pathlib import Path

from django.conf import settings
from playwright.sync_api import Locator, expect

from .processes import wait_until
from .tables import client_of

PHONE = {"width": 360, "height": 640}
PASSWORD = "a long way from home"
PICTURES_HAVE_COME = "[...document.images].every(img => img.complete || img.loading === 'lazy')"
# Runs in every document before its own scripts, so no navigation can lose the listener.
# It reports a form's answer once the board shows what came of it.
REPORT_ANSWERS = """
document.addEventListener("table:answered", function report(event) {
  const shown = Number(document.getElementById("board").dataset.version);
  if (shown < event.detail.version) requestAnimationFrame(() => report(event));
  else console.debug("answer", event.detail.status);
});"""

CLOSE_SHOWS = """
addEventListener("DOMContentLoaded", () => {
  const show = document.getElementById("show");
  const close = () => show.hidden || dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  if (!show) return;
  new MutationObserver(close).observe(show, { attributeFilter: ["hidden"] });
  close();
});"""


class Visitors:
    """Opens pages on one site, and collects their script errors and requests to other hosts."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.contexts = []
        self.complaints = []

    def new(self, user=None, path=None, *, watches_shows=False, **options):
        """A browser of its own. Unless it `watches_shows`, it presses Escape at each."""
        options = {"viewport": PHONE, "reduced_motion": "reduce", **options}
        context = self.browser.new_context(base_url=self.site.url, **options)
        context.set_default_timeout(20_000)
        context.add_init_script(REPORT_ANSWERS)
        self.contexts.append(context)
        if not watches_shows:
            context.add_init_script(CLOSE_SHOWS)
        page = context.new_page()
        if user:
            self.sign_in(page, user)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self.note_policy_violation)
        page.on("request", self.note_other_host)
        if path:
            page.goto(path)
        return page

    def connected(self, user, path):
        """Open a page, and wait until the site has spoken on its socket."""
        page, frames = self.new(user), []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: frames.append(frame)))
        page.goto(path)
        wait_until(lambda: page.title() and frames)  # Playwright delivers events only in a call
        return page

    def sign_in(self, page, user):
        name = settings.SESSION_COOKIE_NAME
        value = client_of(user).cookies[name].value
        page.context.add_cookies([{"name": name, "value": value, "url": self.site.url}])

    def note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    def note_other_host(self, request):
        if not request.url.removeprefix("blob:").startswith((self.site.url, "data:", "file:")):
            self.complaints.append(f"Asked another host: {request.url}")

    def at(self, party):
        return [self.new(user, party.url) for user in party.users]

    def close(self):
        for context in self.contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def loaded(locator):
    """Wait until the element is there and its page's scripts have run, and return the locator.

    `goto` waits for a page to load, but a click does not. An element can then be used before
    the script that listens to it has started.
    """
    locator.wait_for(state="attached")
    locator.page.wait_for_load_state()
    return locator


def press(page, control):
    """Press a button on the table's page, and wait until the board shows that it was accepted."""
    control = loaded(button(page, control) if isinstance(control, str) else control)
    with page.expect_event("console", lambda message: message.text.startswith("answer ")) as heard:
        getattr(page, "tap_with", Locator.click)(control)
    assert heard.value.text == "answer 200", page.locator("#notice").inner_text()


def open_drawer(page, name):
    """Open "chat", "menu" or "history", unless it is in view."""
    if not loaded(page.locator(f"#{name}")).is_visible():
        page.locator(f"#open-{name}").click()
    return page.locator(f"#{name}")


def close_drawer(page):
    button(page.locator(".drawer:popover-open"), "Close").click()


def chat(page, message):
    open_drawer(page, "chat").get_by_label("Message").fill(message)
    press(page, "Send")
    close_drawer(page)


def headline(page):
    return page.locator("#headline")


def up_to_date(pages, game):
    """Wait until each seat's page has been brought up to date, with no reload."""
    for seat, page in enumerate(pages):
        version = str(game.version_for(seat))
        expect(page.locator("#board")).to_have_attribute("data-version", version)


def sign_up(page, name, address):
    loaded(page.get_by_label("Your name")).fill(name)
    page.get_by_label("Email").fill(address)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()


def wait_for_pictures(page):
    page.wait_for_load_state()
    wait_until(lambda: page.evaluate(PICTURES_HAVE_COME))


def screenshot(page, path, **options):
    wait_for_pictures(page)
    page.screenshot(path=path, **options)


def snap(page, name, sizes=((360, 640), (1280, 720))):
    """With SCREENSHOTS set to a folder, keep the first picture of this name at these sizes."""
    if not (folder := os.environ.get("SCREENSHOTS")) or Path(folder, f"{name}-360.png").exists():
        return
    before = page.viewport_size
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        screenshot(page, Path(folder, f"{name}-{width}.png"), full_page=True)
    page.set_viewport_size(before)
