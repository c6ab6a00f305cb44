"""What is typed or chosen goes where the player meant it to, whatever the table does meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.storiez.test_pages import begin_list, pile, told
from tests.support.browser import button, chat, headline, open_drawer, press, snap, up_to_date
from tests.support.playing import choose
from tests.support.processes import wait_until
from tests.support.tables import Party


class SlowLine:
    """Holds back a page's moves, by socket and by POST, until they are let through."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket(re.compile("/socket/"), self.connect)
        page.route("**/move/", lambda route: self.carry(route.continue_))

    def connect(self, socket):
        server = socket.connect_to_server()

        def forward(message):
            if '"form"' in message:
                self.carry(lambda: server.send(message))
            else:
                server.send(message)

        socket.on_message(forward)

    def carry(self, deliver):
        if self.held is None:
            deliver()
        else:
            self.held.append(deliver)

    def hold(self):
        self.held = []

    def let_through(self):
        held, self.held = self.held, None
        for deliver in held:
            deliver()


@pytest.fixture
def on_a_slow_line(visitors):
    def visit(party, seat):
        page = visitors.new(party.users[seat])
        line = SlowLine(page)
        page.goto(party.url)
        field(page).focus()
        return page, line

    return visit


def field(page):
    return page.get_by_label("The next card")


def shows_card(page, place):
    expect(page.locator("#name-form label")).to_contain_text(f"({place} of")


def test_text_for_a_card_that_others_settle_is_not_sent_for_the_next(visitors, on_a_slow_line):
    party = told(cards=3, players=4, seconds=300)
    first, second, _ = pile(party)
    (ana, line), (ben, _), (cleo, _) = (on_a_slow_line(party, seat) for seat in range(3))
    ana.keyboard.type(first.name[:3])
    expect(button(ana.locator("#suggestions"), first.name)).to_be_visible()
    snap(ana, "recall-typing")
    field(ben).fill(first.name)
    press(ben, "Name it")
    press(cleo, cleo.get_by_role("button", name="Agree"))
    shows_card(ana, 2)
    expect(field(ana)).to_have_value("")
    expect(field(ana)).to_be_focused()
    expect(ana.locator("#suggestions button")).to_have_count(0)

    # Her own answer is slow, and the others settle that card too while she types the third.
    line.hold()
    ana.keyboard.type(f"{second.name}\nthird")
    shows_card(ben, 2)
    field(ben).fill(second.name)
    press(ben, "Name it")
    press(cleo, cleo.get_by_role("button", name="Agree"))
    shows_card(ana, 3)
    line.let_through()
    expect(ana.locator("#table")).not_to_contain_class("sending-move")
    expect(field(ana)).to_have_value("third")
    assert party.state.round.proposals == ()


def test_a_fast_typist_on_a_slow_line_loses_nothing(on_a_slow_line):
    party = told(cards=5, players=2, seconds=300)
    names = [card.name for card in pile(party)]
    page, line = on_a_slow_line(party, 0)
    line.hold()
    page.keyboard.type(f"{names[0]}\n\n{names[1]}\n{names[2][:2]}")
    line.let_through()
    shows_card(page, 3)
    expect(field(page)).to_have_value(names[2][:2])
    expect(field(page)).to_be_focused()
    page.keyboard.type(f"{names[2][2:]}\n")
    shows_card(page, 4)

    # An answer that is refused comes back, and the one after it waits for its own card.
    line.hold()
    page.keyboard.type(f"cown\n{names[4]}\n")
    line.let_through()
    expect(field(page)).to_have_value("cown")
    expect(page.locator("#suggestions button")).to_have_text(["Clown", "Crown"])
    snap(page, "recall-ambiguous")
    field(page).fill(names[3])
    press(page, button(page.locator("#suggestions"), names[3]))
    expect(field(page)).to_have_value(names[4])
    expect(field(page)).to_be_focused()
    press(page, "Name it")
    assert party.state.history[0].recalled


def test_suggestions_that_come_late_do_not_replace_those_for_the_next_card(on_a_slow_line):
    party = told(cards=3, players=2, seconds=300)
    first, second, _ = pile(party)
    page, line = on_a_slow_line(party, 0)
    for_no_text, late = re.compile(r"/suggest/\?name=$"), []
    page.route(for_no_text, lambda route: late.append(route))
    line.hold()
    with page.expect_request(for_no_text):  # sending a name empties the field
        page.keyboard.type(f"{first.name}\n")
    line.let_through()
    shows_card(page, 2)
    field(page).fill(second.name)
    expect(button(page.locator("#suggestions"), second.name)).to_be_visible()

    page.evaluate("addEventListener('htmx:afterRequest', () => console.log('it came'))")
    with page.expect_console_message(lambda message: message.text == "it came"):
        late[0].continue_()
    assert button(page.locator("#suggestions"), second.name).is_visible()


def test_a_list_is_handed_in_with_its_last_name(visitors, on_a_slow_line):
    party = told(cards=3, players=4, slow=True, seconds=300)
    cards = pile(party)
    begin_list(party, 0)
    page, line = on_a_slow_line(party, 0)
    press(page, "Leave it blank")
    shows_card(page, 2)
    field(page).fill("for the second")
    press(page, "Undo")
    shows_card(page, 1)
    expect(field(page)).to_have_value("")
    line.hold()
    page.keyboard.type("\n".join(card.name for card in cards))
    snap(page, "list-typing")
    button(page, "Hand in my list").click()
    line.let_through()
    expect(page.get_by_text("Your list is in.")).to_be_visible()
    assert party.view(0).my_list.cards == party.state.round.cards

    begin_list(party, 1, cards[0])
    plain = visitors.new(party.users[1], party.url, java_script_enabled=False)
    field(plain).fill("cown")
    field(plain).press("Enter")
    snap(plain, "list-ambiguous-no-script")
    button(plain, "Crown").click()
    shows_card(plain, 3)
    field(plain).fill(cards[2].name)
    button(plain, "Hand in my list").click()
    expect(plain.get_by_text("Your list is in.")).to_be_visible()
    listed = [party.table.cards[card].name for card in party.view(1).my_list.cards]
    assert listed == [cards[0].name, "Crown", cards[2].name]


def test_the_chat_bubble_goes_when_the_story_ends(visitors):
    party = Party("storiez", 2, options={"themes": False})
    party.move(0, "turn")
    party.move(0, "write")
    ana, ben = visitors.at(party)
    ana.evaluate("() => { window.setTimeout = () => 0; }")  # or the bubble would go by itself
    chat(ben, "The dragon came first")
    expect(ana.locator("#peek")).to_be_visible()
    press(ben, "End the story")
    expect(headline(ana)).to_have_text("Ben ended the story")
    assert "dragon came" not in ana.content()
    expect(ana.locator("#peek")).to_be_hidden()


def test_a_ready_story_stays_on_its_card_when_a_typo_is_fixed(visitors):
    party = Party(slow=True).play_to("judge")
    seat = next(s for s in party.state.turn.storyteller_team if s != party.state.turn.storyteller)
    ready, aside = party.state.hands[seat][:2]
    page = visitors.new(party.users[seat], party.url)
    page.get_by_text("Prepare a story").click()
    choose(page, "hand", ready)
    page.get_by_label("A true story").fill("A stroy")
    press(page, "Mark it ready")
    page.get_by_text("Your story is ready").click()
    choose(page, "hand", aside)
    press(page, "Set aside")
    page.get_by_text("Your story is ready").click()
    expect(page.locator(f"#hand-card-{aside}")).to_contain_text("Set aside")
    page.get_by_label("A true story").fill("A story")
    press(page, "Save the change")
    snap(page, "ready-story")
    assert party.view(seat).prepared.card == ready
    press(page, "Move it to the chosen card")
    expect(page.locator(f"#hand-card-{aside}")).to_contain_text("Story ready")


def test_the_host_counts_a_story_as_told_and_goes_on_without_a_player(visitors):
    party = Party(players=4)
    party.move(1, "claim", card=party.state.hands[1][0])
    ana, ben = pages = [visitors.new(user, party.url) for user in party.users[:2]]
    open_drawer(ana, "menu").get_by_text("Move on").click()
    snap(ana, "move-on-telling")
    press(ana, "It has been told")
    up_to_date(pages, party.game)
    expect(ben.get_by_text("Told aloud.")).to_be_visible()
    ben.get_by_label("Give your story a title").fill("The wrong door")
    snap(ben, "title-request")
    press(ben, "Save")
    expect(ana.locator("#story")).to_contain_text("The wrong door")

    open_drawer(ana, "menu").get_by_role("link", name="Go on without").click()
    snap(ana, "go-on-without")
    button(ana, "Go on without Ben").click()
    expect(headline(ana)).to_have_text("The table is asleep")
    expect(ben.get_by_text("The host went on without you")).to_be_visible()
    snap(ben, "gone-on-without")
    press(ben, "I am back")
    wait_until(lambda: not party.game.asleep)
