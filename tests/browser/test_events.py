"""A class, from one code to the CSV. The host and one pupil have browsers."""

import csv
from random import Random

from playwright.sync_api import expect

from tests.support.access import faults_of
from tests.support.browser import button, loaded, snap
from tests.support.events import Crowd
from tests.support.one_screen import DESKTOP, TELEVISION, layout_faults, resize
from tests.support.processes import wait_until
from tests.support.tables import person
from tests.support.visitor import STORY, Friends, Visitor

SIZES = ((360, 640), DESKTOP)


def checked(page, name):
    snap(page, f"event-{name}", SIZES)
    assert faults_of(page) == []
    page.emulate_media(color_scheme="light")
    resize(page, DESKTOP)


def follow(page, name):
    loaded(page.get_by_role("link", name=name, exact=True)).click()


def fits(screen, name):
    wait_until(lambda: screen.evaluate("document.documentElement.scrollHeight <= innerHeight"))
    snap(screen, f"event-screen-{name}", ((360, 640), DESKTOP))


def test_28_guests_go_from_one_code_to_five_finished_tables_and_the_csv(visitors, site):
    host = visitors.new(person("Ms Okafor"), "/")
    follow(host, "Host an event for a class or a crowd")
    follow(host, "Storiez")
    host.wait_for_url("**=storiez")
    loaded(host.get_by_label("Name of the event")).fill("Class 4B")
    host.get_by_label("Players can chat").uncheck()
    checked(host, "new")
    button(host, "Create the event").dblclick()
    code = host.locator("#code").inner_text()
    screen = visitors.new(path=host.get_by_role("link", name="Shared screen").get_attribute("href"))
    resize(screen, TELEVISION)

    guests = [Visitor(site.url) for _ in range(28)]
    for number, guest in enumerate(guests):
        event = guest.fill_in(f"/join/?code={code}", "name", name=f"Pupil {number + 2}").url
    for page in (host, screen):
        expect(page.get_by_text("28 people are here")).to_be_visible()
    checked(host, "gathering"), fits(screen, "gathering")
    button(host, "Arrange the tables first").click()
    expect(host.locator("legend")).to_have_count(5)
    checked(host, "people")
    button(host, "Start").dblclick()
    for page in (host, screen):
        expect(page.locator(".event-tables > li")).to_have_count(5)

    tables = {}
    for guest in guests:
        tables.setdefault(guest.get(event).url, []).append(guest)
    assert sorted(map(len, tables.values())) == [5, 5, 6, 6, 6]
    rng = Random(1)
    friends = [Friends(url, players) for url, players in tables.items()]
    for table in friends:
        table.move(rng), table.move(rng)
    host.get_by_label("A message to everyone").fill("Two more minutes")
    button(host, "Send").click()
    expect(screen.get_by_text("Two more minutes")).to_be_visible()
    checked(host, "playing"), fits(screen, "playing")
    friends[0].play_out(rng)
    host.get_by_text("Call the last turn").click()
    button(host, "Make this the last turn").click()
    expect(host.get_by_text("Done at 4 tables.")).to_be_visible()
    assert all(table.play_out(rng)["winners"] for table in friends)
    expect(button(host, "Mix and play again")).to_be_visible()
    expect(screen.locator(".winners")).to_have_count(5)
    checked(host, "over"), fits(screen, "over")

    follow(host, "Read the book")
    expect(host.locator(".book .part")).to_have_count(5)
    snap(host, "event-book")
    host.go_back()
    follow(host, "Players’ reports")
    checked(host, "report")
    with host.expect_download() as download:
        follow(host, "Download as CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["Name"] for row in rows} == {f"Pupil {number + 2}" for number in range(28)}
    assert any(STORY in row["Passages"] for row in rows)
    assert any(row["Missed"] for row in rows)


def test_a_phone_follows_the_event_from_table_to_table_until_it_is_erased(visitors):
    crowd = Crowd("factum", 7, start=False, name="Team day")
    host, phone = visitors.new(crowd.host_user, crowd.url), visitors.new(path="/join/")
    phone.get_by_role("textbox").fill(crowd.event.code)
    phone.get_by_role("textbox").press("Enter")
    loaded(phone.get_by_label("Your name")).fill("Gran")
    snap(phone, "event-invitation")
    button(phone, "Join the event").dblclick()
    expect(phone.get_by_text("You are in")).to_be_visible()
    checked(phone, "waiting"), resize(phone, SIZES[0])
    button(host, "Start").click()
    expect(phone.locator("#hand")).to_be_visible()
    first = phone.url
    loaded(host.get_by_label("A message to everyone")).fill("Coffee in five minutes " * 8)
    button(host, "Send").click()
    expect(phone.locator(".to-everyone")).to_contain_text("Coffee")
    snap(phone, "event-message")
    assert layout_faults(phone) == []
    host.get_by_text("Finish now").click()
    button(host, "Finish every game").click()
    expect(phone.get_by_role("link", name="Back to the event")).to_be_visible()
    button(host, "Mix and play again").click()
    phone.wait_for_url(lambda url: url != first)
    expect(phone.locator("#hand")).to_be_visible()
    follow(host, "Change or erase")
    checked(host, "settings")
    host.get_by_text("Erase the whole event").click()
    button(host, "Erase it for good").click()
    expect(host.get_by_text("The event is erased")).to_be_visible()
    expect(phone.locator("#hand")).to_be_hidden()
    snap(phone, "event-erased")
