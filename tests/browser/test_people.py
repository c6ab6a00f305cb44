"""Who is there, what they make of a story, and how soon a press shows."""

from playwright.sync_api import expect

from tests.browser.test_answers import SlowLine
from tests.support.browser import button, chat, open_drawer, press, snap, up_to_date
from tests.support.playing import STORY, choose
from tests.support.served import ServedParty

TIME_TO_SHOW = """(button) => new Promise((resolve) => {
    button.click();
    requestAnimationFrame(() => resolve(getComputedStyle(button, "::after").content));
})"""


def seat(page, number):
    return page.locator(f'#players [data-seat="{number}"]')


def test_seats_show_who_is_online_and_that_the_teller_is_writing(visitors):
    party = ServedParty(visitors.site)
    party.move(1, "claim", card=party.view(1).hand[0])
    ana, ben, cleo = (visitors.new(user, party.url) for user in party.users[:3])
    for page in (ana, cleo):
        expect(page.locator("#players .online")).to_have_count(3)
    cleo.get_by_text("Prepare a story").click()
    cleo.get_by_label("A true story").fill("A secret, for later")
    ben.get_by_label("A true story").fill("Once")
    expect(seat(ana, 1).get_by_role("img", name="writing")).to_be_visible()
    expect(ana.locator(".writing.online")).to_have_count(1)
    snap(ana, "writing")
    cleo.close()
    expect(seat(ana, 2).locator(".online")).to_have_count(0)
    expect(seat(ana, 1).get_by_role("img", name="online")).to_be_visible()


def test_players_react_and_reply_and_the_book_keeps_both(visitors):
    party = ServedParty(visitors.site)
    party.move(0, "claim_and_tell", card=party.view(0).hand[0], text=STORY)
    ana, ben = pages = [visitors.new(user, party.url) for user in party.users[:2]]
    button(ben, "Aww").dblclick()
    expect(ana.locator("#reactions")).to_contain_text("Aww 1")
    expect(ben.get_by_role("button", name="Aww")).to_have_attribute("aria-pressed", "true")
    button(ben, "Reply").click()
    ben.keyboard.type("What kind of soup?")
    press(ben, "Send")
    expect(ben.locator("#chat")).to_be_hidden()
    expect(ana.locator("#replies")).to_contain_text("What kind of soup?")
    expect(ana.locator("#unread")).to_have_text("1")
    chat(ben, "Just chatting")
    up_to_date(pages, party.game)
    expect(ana.locator("#replies li")).to_have_count(1)
    open_drawer(ana, "chat")
    expect(ana.locator("#unread")).to_be_empty()

    party.play_until(lambda state: state.history)
    ana.goto(party.url + "stories/")
    expect(ana.locator(".book-reaction")).to_have_text("Aww Ben")
    expect(ana.locator(".book-reply")).to_have_text("Ben What kind of soup?")
    snap(ana, "book-responses")


def test_a_press_says_sending_in_the_next_frame_and_until_it_is_answered(visitors):
    party = ServedParty(visitors.site)
    page = visitors.new(party.users[0])
    line = SlowLine(page)
    page.goto(party.url)
    choose(page, "hand", party.view(0).hand[0])
    line.hold()
    assert "Sending…" in button(page, "Be the storyteller").evaluate(TIME_TO_SHOW)
    party.post(1, "say", message="An update meanwhile")
    up_to_date([page], party.game)
    expect(page.locator("[data-pressed]")).to_have_count(1)
    snap(page, "pressed")
    line.let_through()
    expect(button(page, "Done")).to_be_visible()
    expect(page.locator("[data-pressed]")).to_have_count(0)


def test_an_error_goes_when_its_cause_does(visitors):
    party = ServedParty(visitors.site)
    page = visitors.new(party.users[0], party.url)
    button(page, "Be the storyteller").click()
    expect(page.locator("#notice")).to_contain_text("Choose a card first.")
    choose(page, "hand", party.view(0).hand[0])
    expect(page.locator("#notice .banner")).to_have_count(0)
    press(page, "Be the storyteller")
    button(page, "Done").click()
    expect(page.locator("#notice")).to_contain_text("Give it a one-line title")
    snap(page, "title-wanted")
    page.get_by_label("A title").fill("The wrong door")
    expect(page.locator("#notice .banner")).to_have_count(0)
    press(page, "Done")
    expect(page.locator("#story")).to_contain_text("The wrong door")
