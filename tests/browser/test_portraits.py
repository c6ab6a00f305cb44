from playwright.sync_api import expect

from tests.support.access import faults_of
from tests.support.browser import button, open_drawer, press, snap
from tests.support.tables import Party


def test_a_new_portrait_reaches_the_others_and_votes_are_portraits_on_cards(visitors):
    party = Party(players=8).play_to("guess")
    first, second = party.awaited[:2]
    voter, other = (visitors.connected(party.users[seat], party.url) for seat in (first, second))
    open_drawer(voter, "menu").get_by_role("link", name="Change your portrait").click()
    snap(voter, "portraits")
    assert faults_of(voter) == []
    button(voter, "Cow").click()
    voter.locator("[id^=table-card-] label").first.click()
    press(voter, "Vote for this card")
    vote = other.locator(".voters").get_by_role("img", name=party.users[first].name)
    expect(vote).to_be_visible()
    assert vote.get_attribute("src").endswith("/cow.svg")
    snap(other, "votes")
