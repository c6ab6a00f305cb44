"""The reveal as an event, and the example turn."""

import re

from playwright.sync_api import expect

from lobby.games.actions import host_seats
from tests.storiez.test_pages import pile, told
from tests.support.browser import button, headline, open_drawer, press, snap, up_to_date
from tests.support.processes import wait_until
from tests.support.served import ServedParty
from tests.support.tables import person

# Notes each card as it is turned, and each flight of points.
WATCH = """
window.turned = []; window.flights = 0;
new MutationObserver((changes) => {
  for (const { target, addedNodes, oldValue } of changes) {
    flights += [...addedNodes].filter((node) => node.matches?.(".flying")).length;
    if (target.matches?.("#show .place.shown") && oldValue && !oldValue.includes("shown"))
      turned.push(target.querySelector("img").getAttribute("src"));
  }
}).observe(document, {
  subtree: true, childList: true, attributeFilter: ["class"], attributeOldValue: true,
});
"""


def watching(visitors, party, seat, **options):
    page = visitors.new(None if seat is None else party.users[seat], watches_shows=True, **options)
    page.add_init_script(WATCH)
    page.goto(party.game.screen_path if seat is None else party.url)
    expect(page.locator("#board [name=csrfmiddlewaretoken]")).to_have_count(0)  # it is connected
    return page


def scores(page):
    seats = range(page.locator("#players li").count())
    return tuple(int(page.locator(f'[data-seat="{n}"] .score').text_content()) for n in seats)


def be_fooled(party):
    decoy = next(
        laid for laid in party.state.turn.table if laid.card == party.state.turn.added[0].card
    )
    party.move(party.awaited[0], "guess", card=decoy.card)
    return decoy


def tap(page, name):
    button(page.locator("#show"), name).click()


def test_the_reveal_turns_the_real_card_last_and_the_next_turn_does_not_cut_it_off(visitors):
    party = ServedParty(visitors.site).play_to("guess")
    party.do(0, host_seats.set_screen, True)
    pages = [watching(visitors, party, seat, reduced_motion="no-preference") for seat in (0, None)]
    decoy, turn = be_fooled(party), party.state.history[0]
    up_to_date(pages[:1], party.game)
    assert scores(pages[0]) == (0, 0, 0, 0), "until the points have flown"
    expect(pages[0].locator("#players .crown-mark")).to_be_hidden()
    seat = party.awaited[-1]
    party.move(seat, "claim_and_tell", card=party.view(seat).hand[0], text="A quick volunteer")

    for page in pages:
        expect(page.locator("#show .verdict")).to_contain_text(
            f"{party.table.names[decoy.seat]} fooled"
        )
        expect(page.locator("#show .verdict")).to_be_visible()
        expect(page.locator("#story")).to_be_hidden()
    for page in pages:
        wait_until(lambda page=page: scores(page) == turn.scores)
        urls = [party.table.cards[card].url for card in (decoy.card, turn.story_card)]
        turned = page.evaluate("turned")
        assert (len(set(turned)), turned[-2:]) == (5, urls)
        assert page.evaluate("flights") == len({award.seat for award in turn.awards})
    for page in pages:  # a live table goes on by itself
        expect(page.locator("#show")).to_contain_text("takes the crown!")
    for page in pages:
        expect(page.locator("#story")).to_be_visible()
        expect(page.locator(f'[data-seat="{turn.storyteller}"] .crown-mark')).to_be_visible()


def test_a_reveal_can_be_skipped_and_replayed_and_a_reload_does_not_repeat_it(visitors):
    party = ServedParty(visitors.site).play_to("guess")
    page = watching(visitors, party, 0)
    be_fooled(party)
    expect(page.locator("#show .opening")).to_be_visible()
    button(page, "Skip").dblclick()
    expect(page.locator("#show .real figcaption")).to_be_visible()
    assert scores(page) == party.state.scores
    button(page, "Why these points?").click()
    expect(page.locator("#history .awards")).to_contain_text("added the card that was chosen")
    page.keyboard.press("Escape")
    tap(page, "Continue")
    expect(page.locator("#show .contest")).to_be_visible()
    page.keyboard.press("Escape")
    expect(headline(page)).to_be_visible()
    assert page.evaluate("flights") == 0, "with reduced motion"

    page.reload()
    expect(page.locator("#show")).to_be_hidden()
    button(open_drawer(page, "history"), "Play it again").click()
    expect(page.locator("#show .opening")).to_be_visible()
    assert scores(page) == party.state.scores


def test_over_days_the_reveal_plays_on_return_and_waits_for_its_player(visitors):
    party = ServedParty(visitors.site, players=5, slow=True)
    party.post(4, "away")
    party.play_until(lambda state: state.history).play_to("judge")
    page = visitors.new(party.users[4], watches_shows=True)
    page.clock.install()
    page.goto(party.url)
    for part in (".turning", ".contest"):
        page.clock.run_for(40_000)
        expect(page.locator(f"#show {part}")).to_be_visible()
        assert party.seat(4).chapters_seen == 0
        button(page, "Continue").click()
    expect(page.locator("#story")).to_be_visible()
    wait_until(lambda: page.title() and party.seat(4).chapters_seen == 1)


def test_a_reveal_waits_for_someone_who_is_typing(visitors):
    party = ServedParty(visitors.site).play_to("guess")
    page = watching(visitors, party, seat := party.state.turn.confusers[0])
    page.get_by_text("Prepare a story").click()
    page.get_by_label("A true story").fill("Half a")
    be_fooled(party)
    expect(page.locator("#board")).to_have_attribute(
        "data-version", str(party.game.version_for(seat))
    )
    page.keyboard.type(" thought")
    expect(page.get_by_label("A true story")).to_have_value("Half a thought")
    expect(page.locator("#show")).to_be_hidden()
    headline(page).click()
    expect(page.locator("#show")).to_be_visible()


def test_a_tale_is_read_back_card_by_card(visitors):
    party = told(cards=3, players=2)
    names = [card.name for card in pile(party)]
    page = watching(visitors, party, party.awaited[0])
    for name in names:
        page.get_by_label("The next card").fill(name)
        press(page, "Name it")
    expect(page.locator("#show")).to_contain_text("They remembered it all!")
    for name in names:
        expect(page.locator("#show .strip .current")).to_contain_text(name)
        expect(page.locator("#show .strip .current > img")).to_be_in_viewport(ratio=1)
    snap(page, "tale")


def test_the_first_practice_offers_the_example_and_the_second_does_not(visitors):
    page = visitors.new(person(), "/", watches_shows=True)
    button(page, "Practice Factum").click()
    expect(page.locator(".scene.current")).to_contain_text("A card reminds Fox")
    waits = page.locator(".scene").evaluate_all("(all) => all.map((s) => Number(s.dataset.wait))")
    assert sum(waits) == 60_000
    tap(page, "Continue")
    expect(page.locator(".scene.current")).to_contain_text("Fox tells")
    tap(page, "Skip")
    expect(headline(page)).to_be_visible()
    page.reload(wait_until="networkidle")
    expect(page.locator("#show")).to_be_hidden()

    page.goto("/")
    button(page, "Practice Factum").click()
    expect(page).to_have_url(re.compile("/t/"))
    expect(page.locator("#first-example")).to_have_count(0)
