import json

from playwright.sync_api import expect

from accounts.models import User
from lobby.games.models import Game
from tests.support.browser import button, headline, open_drawer, press, sign_up, snap
from tests.support.playing import STORY, play_to_the_end
from tests.support.tables import Party


def gather(pages, game, sign_up_as=()):
    host, *friends = pages
    host.goto("/")
    host.get_by_role("link", name=f"New {game} table").click()
    snap(host, f"create-{game}")
    button(host, "Create the table").click()
    link = host.get_by_label("Invitation link").input_value()
    for index, page in enumerate(friends):
        page.goto(link)
        if sign_up_as:
            snap(page, "invitation")
            page.get_by_role("link", name="Sign up").first.click()
            sign_up(page, sign_up_as[index], f"{sign_up_as[index].lower()}@example.org")
        button(page, "Take a seat").click()
        expect(host.locator("#players li")).to_have_count(index + 2)
    snap(host, f"gathering-{game}")
    return Game.objects.latest("pk").pk


def test_four_friends_sign_up_and_play_factum_and_then_storiez(visitors):
    pages = [visitors.new(timezone_id="Europe/Berlin") for _ in range(4)]
    host = pages[0]
    host.goto("/")
    snap(host, "front")
    host.get_by_role("link", name="Sign up").click()
    snap(host, "sign-up")
    sign_up(host, "Ana", "ana@example.org")

    game_id = gather(pages, "Factum", sign_up_as=["Ben", "Cleo", "Dev"])
    press(host, "Start the game")
    table = play_to_the_end(pages, game_id, snap)
    winner = table.state.winners[0]
    assert table.state.scores[winner] >= 15
    expect(headline(pages[winner])).to_contain_text("win")
    with host.expect_download() as download:
        open_drawer(host, "menu").get_by_role("link", name="Download the record").click()
    record = json.loads(download.value.path().read_text())
    assert record["winners"] == list(table.state.winners)
    assert record["turns"][0]["story"] == STORY

    game_id = gather(pages, "Storiez")
    host.get_by_label("Who goes first?").select_option(label="Cleo")
    press(host, "Start the game")
    table = play_to_the_end(pages, game_id, snap)
    assert table.state.history[0].pile[0].seat == 2
    assert {round.recalled for round in table.state.history} == {True, False}
    assert max(table.state.scores) >= 5
    assert set(User.objects.values_list("time_zone", flat=True)) == {"Europe/Berlin"}
    host.goto("/")
    snap(host, "home")


def test_storiez_by_correspondence_with_catching_up_and_lists(visitors):
    party = Party("storiez", 3, slow=True)
    pages = visitors.at(party)
    table = play_to_the_end(pages, party.id, lambda page, name: snap(page, f"slow-{name}"))
    assert {round.recalled for round in table.state.history} == {True, False}
    expect(headline(pages[table.state.winners[0]])).to_contain_text("win")
